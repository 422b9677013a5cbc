"""From a study to its run records: planning, running, gathering and verifying."""
