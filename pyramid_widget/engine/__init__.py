"""Cards, moves, rules, deals, the position and the game."""
