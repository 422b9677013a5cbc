"""The compiled k-NN."""
