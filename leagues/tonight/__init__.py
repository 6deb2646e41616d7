"""The pages of a club night. The evening itself is a competition, in `competitions`."""
