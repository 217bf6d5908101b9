"""The site: settings, server, accounts, the editors' screens and the API root."""
