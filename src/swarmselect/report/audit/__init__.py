"""The audit across studies: its tables, its figure and its generated sentences."""
