"""Games for a profile to keep."""

from pyramid_widget import Game, Position, Pyramid, solve
from pyramid_widget.profile.history import History, left_game

WIN = solve(Game(3), shortest=True).moves
#: Lost at once by 4H+9C, and won by 4S+9C.
TRAP = Position.setup("9D / 4S 9C", waste="4H")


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


class Table:
    """The least that a board does with its history."""

    def __init__(self, profile, start=None):
        self.game = left_game(profile, "", start, None, None) or (
            start if isinstance(start, Game) else Game(start)
        )
        self.history = History(self.game, profile)
        self.history.settle()
        self.put(self.game)

    def put(self, game):
        self.game.unobserve(self._moved)
        self.game = game
        game.observe(self._moved)
        self.history.swap(game)
        self.history.save()
        return self

    def new(self, deal):
        return self.put(Game(deal))

    def play(self, moves):
        self.game.play_all(moves)
        return self

    def _moved(self, _):
        self.history.follow()
        self.history.save()
