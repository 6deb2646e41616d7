"""The audit trail, the public list of corrections, and undoing."""
