"""Publishing, verifying and archiving results."""
