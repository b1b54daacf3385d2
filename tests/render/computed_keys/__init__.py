"""Catalogue keys that the code computes. Each module's KEYS gives their placeholders."""
