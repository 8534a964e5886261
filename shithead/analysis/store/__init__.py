"""What is kept on disk: results, checkpoints and streams of games."""
