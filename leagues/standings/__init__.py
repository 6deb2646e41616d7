"""The leaderboard, on a page, a TV, paper or another site, and previews of how it would change."""
