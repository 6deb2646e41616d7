"""Files in, matches out: readers, then a column mapping, then checked entries. No Django here."""
