"""A loader for each family of named data sets."""
