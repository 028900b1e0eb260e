"""Molecules as graphs. This is the only code that knows RDKit."""
