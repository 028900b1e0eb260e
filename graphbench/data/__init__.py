"""Data sets: fetching, converting, caching, and turning raw columns into features."""
