"""The referee's pages and the scoreboard."""
