"""A member's own words, each dealt again just before it would be forgotten."""
