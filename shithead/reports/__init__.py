"""Terminal tables, charts, HTML and PDF, all made from a stored result."""
