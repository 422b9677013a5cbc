"""From a user's file or DataFrame to typed columns."""
