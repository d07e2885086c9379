"""What a player can know. It returns facts, never words."""
