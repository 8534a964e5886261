"""What is kept on disk: results and streams of games."""
