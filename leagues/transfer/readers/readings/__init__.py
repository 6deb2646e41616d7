"""Work out what a table's columns hold: propose readings, test each on the rows, then take or ask.

`proposals` says how readings are proposed, `trial` how one is tested, and `choosing` when to ask.
"""
