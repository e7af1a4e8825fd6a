"""What the DM sees, what the players see, and the words for both."""
