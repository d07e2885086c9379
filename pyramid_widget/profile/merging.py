"""Which of another profile's rows a merge takes in."""

from ..engine.errors import PyramidError
from ..language import _
from ..progress_bar import progress_bar
from .places import ids_at_place, place_row
from .player import is_same_player, player_in
from .rows import Row
from .store import Store
from .stored import players_games, read_stored_game, stored_games

#: A merge of fewer games takes under a second, and shows no progress bar.
_MANY_GAMES = 200


def merge_other(mine: Store, theirs: Store, *, resume: bool) -> int:
    """Take in another profile of the same player, and return how many games that added."""
    theirs.check()
    player, other = player_in(mine), player_in(theirs)
    if player and other and not is_same_player(player, other):
        message = _(
            "{file} belongs to {other}, and this profile to {player}, so they were not merged. "
            "If both are yours, give them the same name first.",
            file=theirs.name,
            other=other,
            player=player,
        )
        raise PyramidError(message)

    rows = [row for row in _later_rows(mine, theirs) if row.kind != "player"]
    if other and not player:
        name = Row.of("player", "", other)
        rows.append(name.after(mine.held(name.key)))
    return _take(mine, theirs, rows, resume=resume)


def merge_copy(mine: Store, theirs: Store) -> None:
    """Take in a copy of the same profile. The later name stands, and no game is put on a table."""
    _take(mine, theirs, _later_rows(mine, theirs), resume=False)


def _later_rows(mine: Store, theirs: Store) -> list[Row]:
    """Return their rows that we lack or have an earlier form of. Their reviews are not taken on trust."""
    held = {row.key: row for row in mine.all_rows()}
    offered = [row for row in theirs.all_rows() if row.kind not in ("review", "decisions")]
    return [row for row in offered if row.key not in held or row > held[row.key]]


def _take(mine: Store, theirs: Store, rows: list[Row], *, resume: bool) -> int:
    """Check and write some of their rows, and return how many games that added."""
    _check_rows(rows, theirs)
    new_ids = {row.name for row in rows if row.kind == "game"}
    if resume and not new_ids:  # what is on the tables here changes only with games that arrive
        rows = [row for row in rows if row.kind != "shelf" or not mine.held(row.key)]
    if not rows:
        return 0

    arrivals = _games_in_progress_by_place(theirs, new_ids) if resume else {}
    for place, id in arrivals.items():
        row = place_row(place, ids_at_place(mine, place) + ids_at_place(theirs, place), id)
        rows.append(row.after(mine.held(row.key)).after(theirs.held(row.key)))
    count_before = len(players_games(mine))
    mine.changes.count_merge(arrivals, resume=resume)
    mine.take(rows)
    mine.changes.on_merge.call()
    return len(players_games(mine)) - count_before


def _check_rows(rows: list[Row], theirs: Store) -> None:
    """Raise unless each row holds what its kind holds, and each game's moves can be played."""
    for row in rows:
        theirs.value(row)
    games = [read_stored_game(row, theirs) for row in rows if row.kind == "game"]
    if len(games) < _MANY_GAMES:  # a page has to download the bar's library
        for game in games:
            game.load()
        return
    with progress_bar(_("Merging"), len(games), _("games")) as bar:
        for game in games:
            game.load()
            bar.update()


def _games_in_progress_by_place(theirs: Store, new_ids: set[str]) -> dict[str, str]:
    """Return the id of the game in progress at each of their places, where that is one of `new_ids`."""
    found = {}
    for place, ids in theirs.values("shelf").items():
        if ids and ids[-1] in new_ids:
            lines = stored_games(theirs, id=ids[-1])
            if any(line.has_own_move and not line.is_over for line in lines):
                found[place] = ids[-1]
    return found
