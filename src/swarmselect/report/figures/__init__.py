"""The kinds of figure. Each is a function of the results and an item of the contents."""
