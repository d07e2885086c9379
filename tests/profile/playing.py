"""Games for a profile to keep."""

from pyramid_widget import Game, Position, Pyramid, solve
from pyramid_widget.profile.history import History
from pyramid_widget.profile.places import last_game_at
from pyramid_widget.profile.recorder import resume

WIN = solve(Game(3), shortest=True).moves
#: Lost at once by 4H+9C, and won by 4S+9C.
TRAP = Position.setup("9D / 4S 9C", waste="4H")
#: What `counts` gives for no game, for a win of deal 3, and for a loss.
NONE, ONE_WIN, ONE_LOSS = (0, 0, 0, None), (1, 1, 1, len(WIN)), (1, 0, 0, None)


def play(profile, deal, moves="draw", **arguments):
    """Plays some moves on a new board, as a player would."""
    board = Pyramid(deal, profile=profile, **arguments)
    for move in moves.split() if isinstance(moves, str) else moves:
        board.game.play(move)
    return board


def lose(game):
    while game.legal_moves:
        game.play(game.legal_moves[-1])
    assert game.status == "lost"
    return game


def lines(profile):
    return [
        (entry.game.deal and entry.game.deal.number, " ".join(entry.game.moves)) for entry in profile.games
    ]


def counts(standing):
    """Played, won, streak and fewest moves: alone, and then with help."""
    return tuple((tally.played, tally.won, tally.streak, tally.best_moves) for tally in standing)


class Table:
    """The least that a board does with its history. With no `start` it goes on with the last game."""

    def __init__(self, profile, start=None, place=""):
        store = profile.store if profile else None
        if start is None:
            game = resume(last_game_at(store, place), store)
        else:
            game = start if isinstance(start, Game) else Game(start)
        self.history = History(game, store, place)
        self.game = game
        self.do(self.history.follow)

    def do(self, method, *arguments):
        """Call a method of the history, which may put another game on the table."""
        method(*arguments)
        self.game.unobserve(self._moved)
        self.game = self.history.game
        self.game.observe(self._moved)
        self.history.save()
        return self

    def new(self, deal):
        return self.do(self.history.switch_to, deal if isinstance(deal, Game) else Game(deal))

    def back(self):
        return self.do(self.history.go_back)

    def play(self, moves):
        self.game.play_all(moves)
        return self

    def _moved(self, _):
        self.history.follow()
        self.history.save()
