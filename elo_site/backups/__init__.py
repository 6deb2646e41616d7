"""A backup is one SQLite file whatever the database, so an old one can be migrated first."""
