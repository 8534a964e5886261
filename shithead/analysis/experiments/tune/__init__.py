"""What is the best strategy for these rules?"""
