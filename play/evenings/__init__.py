"""Games that share an event name: one stock of cards, and one list of results."""
