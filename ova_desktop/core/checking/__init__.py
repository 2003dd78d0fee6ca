"""Check a student's own work: their weights, and their cost function."""
