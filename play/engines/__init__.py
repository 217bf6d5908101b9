"""The rules of both games, as pure functions from a state and an event to the next state."""
