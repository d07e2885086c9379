"""Attributes that beginners expect and that do not exist, each with what to use instead."""


def _each(guesses: dict[str, str]) -> dict[str, str]:
    """Return a table with one guess to a key, from one whose keys are several guesses."""
    return {guess: instead for several, instead in guesses.items() for guess in several.split()}


OF_A_CARD = _each(
    {
        "value number points face": "card.rank, which is from 1 to 13",
        "color colour": 'card.suit, which is "C", "D", "H" or "S"',
        "is_king": "card.rank == 13",
    }
)
OF_A_MOVE = _each(
    {
        "card pair": "move.cards",
        "type is_draw is_pair is_king is_redeal": 'move.kind, which is "pair", "king", "draw" or "redeal"',
    }
)
OF_A_GAME = _each(
    {
        "won is_won has_won solved is_solved": 'game.status == "won"',
        "lost is_lost": 'game.status == "lost"',
        "over is_over is_game_over game_over done finished is_finished": 'game.status != "playing"',
        "move make_move push apply step remove": 'game.play, as in game.play("6H+7S")',
        "draw": 'game.play("draw")',
        "redeal": 'game.play("redeal")',
        "after": "game.position.after(move)",
        "pop": "game.undo()",
        "reset": "game.restart()",
        "history move_stack": "game.moves",
        "valid_moves possible_moves available_moves get_moves": "game.legal_moves",
        "state board": "game.position",
        "pyramid": "game.position.pyramid",
        "stock deck": "game.position.stock",
        "waste": "game.position.waste",
        "available": "game.position.available",
        "cards": "game.position.cards",
        "removals": "View(game).removals",
        "view": "View(game)",
        "hint": "hint(game)",
        "solve": "solve(game)",
        "review": "review(game)",
    }
)
#: Few, since `help(Position)` lists them. With "moves", Python 3.12 would take a position for `HasMoves`.
OF_A_POSITION = _each(
    {
        "won is_won": 'position.status == "won"',
        "lost is_lost": 'position.status == "lost"',
        "is_over": 'position.status != "playing"',
        "valid_moves": "position.legal_moves",
        "play": "position.after(move), which returns a new position",
        "undo copy": "the position that you have: position.after(move) never changes it",
        "strands": "View(position).strands",
        "uncovers": "View(position).uncovers",
        "removals": "View(position).removals",
        "imagine": "View(position).imagine",
    }
)
OF_A_VIEW = _each(
    {
        "won is_won": 'view.status == "won"',
        "lost is_lost": 'view.status == "lost"',
        "over is_over is_game_over": 'view.status != "playing"',
        "moves valid_moves possible_moves available_moves": "view.legal_moves",
        "pairs": "view.removals",
        "stock deck": "view.coming and view.unseen, since a player may not know the stock's order",
        "position game": "view.imagine(), which guesses the order of the unseen cards",
        "play": "view.after(move) to look ahead. A strategy returns its move",
    }
)
OF_A_BOARD = _each(
    {
        "new new_deal": "board.new_game()",
        "hint": "board.show(hint(board))",
        "review": "board.show(review(board))",
        "solve": "board.show(solve(board))",
    }
)
OF_A_CHECK = _each(
    {
        "passed ok success all_passed": "bool(result), which is true if every exercise passed",
        "score results exercises": "result.trials, which has an entry for each exercise",
        "failed errors": "result.failures",
    }
)
