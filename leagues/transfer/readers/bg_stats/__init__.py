"""The JSON that the BG Stats app exports: a whole backup, or a shared .bgsplay file."""
