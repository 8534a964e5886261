"""The kernel as a library: its source becomes bitcode, which ships, and that becomes machine code on first use."""
