"""The engines' codes, as translated sentences."""
