"""The local table of `sim play`: a server on this machine, and its page."""
