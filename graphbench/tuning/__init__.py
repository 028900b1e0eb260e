"""Searching settings and models with Optuna, on validation scores alone."""
