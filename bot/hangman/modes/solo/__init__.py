"""One member's game on a public board. It leaves the channel's seat free."""
