"""From what the user typed to a checked job, without importing torch."""
