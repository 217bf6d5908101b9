"""What the games tell the editors: how each card has fared, and what referees flagged."""
