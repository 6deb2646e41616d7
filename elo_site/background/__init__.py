"""The work that a server does between requests."""
