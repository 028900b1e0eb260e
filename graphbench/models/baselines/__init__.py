"""Simple methods that the others should beat."""
