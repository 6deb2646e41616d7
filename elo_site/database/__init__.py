"""Look after the live database: migrate it, and keep its file whole and clean."""
