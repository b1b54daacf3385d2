"""The private panels that show a server's and a channel's settings, and change them."""
