"""A task owns the split, the loss, the metrics and the form of a prediction."""
