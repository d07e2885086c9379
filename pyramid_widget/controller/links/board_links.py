"""The parameters that show a board as it stands, and the board that an address shows."""

import json
from typing import TYPE_CHECKING, Any

from ...engine.deals import name_under
from ...engine.errors import PyramidError
from ...engine.game import Game
from ..board import Board
from ..modes.reviewing import Reviewing
from ..modes.setting_up import LayingOut
from .address import Address
from .query import write_moves, write_query
from .shared_parameters import with_shared_parameters

if TYPE_CHECKING:
    from ...profile.profile import Profile


def board_query(board: Board, opened: Address | None = None) -> str:
    """Return the query that opens what is on a board's table. On the site, `opened` is the page's address."""
    with board.game.lock:
        parameters = _board_parameters(board)
    return write_query(with_shared_parameters(parameters, board, opened))


def _board_parameters(board: Board) -> dict[str, object]:
    """Return the parameters for what is on a board's table, without its options."""
    mode = board.mode
    if isinstance(mode, LayingOut):
        return {"follow": True, "rules": mode.draft.rules.text}
    game = mode.game_so_far()
    parameters = _start_parameters(game)
    if board.level and mode.game is board.game:
        parameters["level"] = board.level
    if game.challenge:
        parameters["challenge"] = game.challenge.text
    if isinstance(mode, Reviewing):
        parameters["review"] = write_moves(mode.game.moves[mode.move_count :])

    annotations = board.annotations_on_table()
    if annotations.marks:
        marks = [f"{on}:{colour}".removesuffix(":gold") for on, colour in annotations.marks.items()]
        parameters["marks"] = ",".join(marks)
    if annotations.arrows:
        arrows = [
            f"{start}-{end}:{colour}".removesuffix(":green") for start, end, colour in annotations.arrows
        ]
        parameters["arrows"] = ",".join(arrows)
    if annotations.caption:
        parameters["caption"] = annotations.caption
    if game.deal and game.moves:
        parameters["moves"] = write_moves(game.moves)
    return parameters


def start_query(game: Game) -> str:
    """Return the query that opens a game before its first move."""
    return write_query(_start_parameters(game))


def _start_parameters(game: Game) -> dict[str, object]:
    """Return a deal and its rules. A game with no deal is written whole, but for its undone moves."""
    if game.deal:
        return {"deal": name_under(game.deal, game.rules), "rules": game.rules.text}
    saved = json.loads(game.with_challenge(None).to_json())
    saved["undone"] = []  # they may be the answer
    return {"game": json.dumps(saved, separators=(",", ":"))}


def board_at(address: Address, profile: "Profile | None" = None, **overrides: Any) -> Board:
    """Return the board of an address, before `annotate_and_review`. `overrides` are arguments of `Board`."""
    game = address.game()
    follow = address.is_on("follow")
    if follow and (game or address.rows()):
        raise PyramidError("follow= opens on an empty table. Remove deal=, game= and rows=.")
    arguments: dict[str, Any] = {"deal": game} if game else {"rules": address.rules(), "rows": address.rows()}
    arguments |= {"level": address.level(), "challenge": address.text("challenge")}
    arguments |= address.options() | overrides
    return Board(profile=profile, follow=follow, language=address.language(), **arguments)


def annotate_and_review(board: Board, address: Address) -> None:
    """Give a board the address's marks, arrows, caption and review, unless it has gone on to another deal."""
    linked = address.game()
    if linked and linked.positions[0] != board.game.positions[0]:
        return
    with board.changing():
        board.annotate(marks=address.marks(), arrows=address.arrows(), caption=address.text("caption"))
        if linked and "review" in address.values:
            all_moves = linked.moves + linked.undone
            # The visitor's own retry can stand at the same position. The link's moves are not for that.
            if board.game.moves == linked.moves and not board.history.present.has_own_move:
                board.game.replay(all_moves)
            if board.game.moves == all_moves:
                board.playing.open_review().seek(len(linked.moves))
