"""Singles, doubles and game boards, and which way scores count."""
