"""Views into text and message payloads, for Discord and the terminal alike."""
