"""What should I play here?"""
