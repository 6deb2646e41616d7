"""Turn a file of any format into a `ParseResult`, starting from `files`. No Django here."""
