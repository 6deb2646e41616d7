"""Tables with one row for each match. `rows` reads them, and the rest read parts of a row."""
