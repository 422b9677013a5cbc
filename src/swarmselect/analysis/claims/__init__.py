"""The papers' claims as data, and their verdicts from run records."""
