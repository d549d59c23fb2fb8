"""What the guided tour shows and says. Every caption is worked out from the data on show."""
