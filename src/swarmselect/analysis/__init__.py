"""Summaries, significance tests, stability and claims, all from run records."""
