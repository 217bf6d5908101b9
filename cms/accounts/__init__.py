"""Who may come in: invitations, roles and people."""
