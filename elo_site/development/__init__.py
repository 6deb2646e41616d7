"""What `make dev` runs. Nothing else imports it."""
