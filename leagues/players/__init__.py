"""The roster, merging and anonymising, a player’s page and head to head."""
