"""What `swap` and `advise` are built from."""
