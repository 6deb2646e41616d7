"""What follows from a competition's stored facts, in any format. Nothing here knows Django."""
