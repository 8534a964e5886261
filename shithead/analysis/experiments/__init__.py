"""One file for each question that the toolkit answers."""
