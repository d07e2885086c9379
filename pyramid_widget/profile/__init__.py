"""What is kept of a player: games, the record and progress."""
