"""What each role may see of a game. Every field is named here; nothing is shown by default."""
