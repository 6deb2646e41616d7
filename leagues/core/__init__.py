"""What every feature rests on: the change context, errors, access, names and the match log."""
