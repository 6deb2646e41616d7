"""A competition as its pages show it."""
