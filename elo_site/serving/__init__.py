"""The built-in server: where it listens, how people reach it, and whether it is well."""
