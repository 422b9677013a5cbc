"""The kinds of table. Each is a function of the results and an item of the contents."""
