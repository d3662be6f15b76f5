"""Readers for label files, and the split of their sentences into training, validation and test data."""
