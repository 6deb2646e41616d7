"""Send a league's news to a chat, or as signed JSON."""
