"""Training under Lightning: fit, select, test once, resume."""
