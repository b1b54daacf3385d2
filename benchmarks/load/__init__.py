"""The real `hangman run` under load from a loopback Discord. docs/performance.md has the method."""
