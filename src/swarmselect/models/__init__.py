"""The models that score a subset."""
