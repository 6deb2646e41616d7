"""What makes a league the club’s own: its colour, logo and rules, and its icon on a phone."""
