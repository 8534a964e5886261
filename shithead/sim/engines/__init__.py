"""What plays a contest: this machine's cores, a GPU or a cluster."""
