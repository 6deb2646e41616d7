"""The home page, the error pages, and what every page passes through."""
