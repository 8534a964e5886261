"""What a report says of each experiment."""
