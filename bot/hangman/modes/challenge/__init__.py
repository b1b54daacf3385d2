"""A member sets the secret, and the bot guesses."""
