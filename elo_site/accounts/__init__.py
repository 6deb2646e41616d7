"""Users: creating them from one-time links, passwords, and throttling of sign-ins."""
