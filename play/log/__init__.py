"""A game is its log: starting one, adding commands to it and reading it back."""
