"""What makes the bot act: commands, buttons and forms, chat, and the clock."""
