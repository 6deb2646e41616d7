"""Logging, listing, explaining and correcting matches."""
