"""The bot as a process: logging in, staying within Discord's limits, being watched, stopping."""
