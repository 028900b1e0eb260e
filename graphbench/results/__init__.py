"""Run records and their statistics. Nothing here imports torch."""
