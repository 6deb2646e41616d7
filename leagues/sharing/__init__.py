"""Who can read a league, keep its score and organise it."""
