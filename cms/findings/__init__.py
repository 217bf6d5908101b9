"""The Findings tab, and dismissing, reopening and fixing from any page."""
