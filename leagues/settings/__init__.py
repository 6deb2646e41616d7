"""Creating, configuring, verifying and deleting a league, and choosing its rating system."""
