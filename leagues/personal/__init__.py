"""A player's own link, and the page that it opens."""
