"""Where a message may go, what it looks like there, and what a reply means. No Django."""
