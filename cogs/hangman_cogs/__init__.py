"""The Discord side: what comes in, and how messages get out."""
