"""Cards to a game: the rules engines, the game log, the games API and the referee's pages."""
