"""Cups, round robins, Swiss events, boxes and mixers, whose results are ordinary matches."""
