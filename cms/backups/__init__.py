"""Backups: the whole site in one archive, and the way back."""
