"""What this feature's commands print."""
