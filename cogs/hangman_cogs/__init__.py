"""The Discord side: interactions in, services called, replies out."""
