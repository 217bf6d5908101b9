"""What a card is: its content, storage, checks, workflow and file formats."""
