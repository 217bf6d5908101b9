"""Cards, their texts, pictures and history."""
