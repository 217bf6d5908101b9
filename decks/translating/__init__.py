"""What a translator works with: the next card, earlier translations, the glossary and names."""
