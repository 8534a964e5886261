"""What each kind of result has to say: its findings, charts and tables, computed from the stored figures."""
