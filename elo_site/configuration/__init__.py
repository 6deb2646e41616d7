"""What `settings` is worked out from. None of it may need the settings itself."""
