"""The files of one competition."""
