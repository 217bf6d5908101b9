"""Imports and exports spreadsheets in the admin."""
