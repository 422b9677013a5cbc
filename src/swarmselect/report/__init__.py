"""Tables, figures and LaTeX, all from run records."""
