"""A report for the terminal, the web, print, or another program."""
