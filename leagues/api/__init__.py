"""The league API, and the tokens that open it."""
