"""The page where users make and revoke their own API token."""
