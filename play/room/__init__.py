"""The big screen and the players' phones. Each is let in by a token, and needs no login."""
