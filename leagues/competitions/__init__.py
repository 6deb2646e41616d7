"""Round robins, knockouts and Swiss events, whose results are ordinary matches."""
