"""Checks the cards before they are drawn, and the file after it is written."""
