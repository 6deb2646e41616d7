"""Who plays next on a club night."""
