"""Linear models for many feature subsets at once. docs/linear-models.md has the methods."""
