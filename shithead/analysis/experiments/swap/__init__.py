"""Which cards go face up?"""
