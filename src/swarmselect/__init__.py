"""Wrapper feature selection with swarm optimizers."""
