"""Compare a file with what a league already has. `comparison.py` lists the steps.

Here a *row* is one of the file's matches, known by its index, and a *match* is a stored one, known
by its position in the log. A row *claims* the match that it stands for.
"""
