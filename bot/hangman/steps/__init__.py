"""The pieces that the modes and the use cases are made of."""
