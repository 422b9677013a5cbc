"""Choosing features for a user's data: what the selector and `swarmselect select` share."""
