"""A member sets the secret, and the others guess."""
