"""The competitions in a whole-league export."""
