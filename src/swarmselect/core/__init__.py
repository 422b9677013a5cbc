"""The engine behind every door: a problem, and the search that solves it."""
