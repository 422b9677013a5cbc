"""Data sets: the catalogue, downloads, users' tables, splits and preparation."""
