"""What the article in paper/article/ takes from the records: numbers, tables and checks."""
