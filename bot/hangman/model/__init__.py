"""The plain values that the layers share."""
