"""Links: the address that shows a controller as it stands, and the controller that an address shows."""

import json
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..language import ENGLISH, _, one_of
from .address import Address, write_moves, write_query
from .board import Board
from .controller import Controller
from .replaying import Replaying

if TYPE_CHECKING:
    from ..lessons import Lesson
    from ..profile.profile import Profile
    from .course import Course

#: The files of the lessons that were built into a site, by name.
SiteLessons = Mapping[str, str]
#: An address's parameters, its moves, and the files of the lessons that it carries.
_Parts = tuple[dict[str, object], tuple[Move, ...], list[str]]


def link(controller: Controller, site: object, page: str = "") -> str:
    """An address on a site's front page or, if it is named, on another `page`."""
    return f"{page_of(site, page)}?{query_of(controller)}"


def page_of(site: object, page: str = "") -> str:
    """A page of the site at this address, which may be relative, or that of one of the site's pages.

    >>> page_of("https://example.org/pyramid"), page_of("../pyramid/index.html?deal=7", "embed.html")
    ('https://example.org/pyramid/', '../pyramid/embed.html')
    """
    try:
        parts = urlsplit(site.strip()) if isinstance(site, str) and site.strip() else None
    except ValueError:
        parts = None
    if not parts or parts.scheme not in ("", "http", "https") or (parts.scheme and not parts.netloc):
        raise PyramidError(
            f'A site is an address, such as "https://example.org/pyramid/" or "pyramid/", not {quote(site)}.'
        )
    if not parts.netloc and "." in parts.path.partition("/")[0].strip(".").removesuffix(".html"):
        raise PyramidError(f"Start {quote(site)} with https:// if it is on the web, or with ./ for a folder.")
    folder, slash, name = parts.path.rpartition("/")
    if name.endswith(".html"):
        path = folder + slash + (page or name)
    else:
        path = f"{parts.path.rstrip('/')}/{page}" if parts.path or parts.netloc else page
    return parts._replace(path=path.replace(" ", "%20"), query="", fragment="").geturl()


def query_of(
    controller: Controller, opened: Address | None = None, at_site: SiteLessons | None = None
) -> str:
    """What follows the `?` in a link to what is on the table.

    On the site, `opened` is the page's own address, and the site's lessons need not be carried.

    >>> query_of(Board(7, "hard", moves=["draw"], marks="stock", guard=True))
    'deal=7&rules=hard&marks=stock&guard=1&moves=draw'
    """
    with controller.game.lock:
        if isinstance(controller, Board):
            parameters, moves, own = _of_a_board(controller)
        else:
            parameters, moves, own = _of_a_course(cast("Course", controller), at_site or {})
    for name, option in controller.OPTIONS.items():
        if controller.switches[name] != option.default:
            parameters[name] = controller.switches[name]
    if opened:  # the visitor's own language is not for whoever they send the link to
        parameters |= {name: word for name in ("scheme", "lang") if (word := opened.text(name))}
    elif controller.language != ENGLISH:
        parameters["lang"] = controller.language
    return write_query(parameters, moves, own)


def _of_a_board(board: Board) -> _Parts:
    if draft := getattr(board.mode, "draft", None):
        return {"follow": True, "rules": draft.rules.text}, (), []
    game, drawn = board.on_table(), board.annotations()
    parameters, moves = _of_a_game(game)
    if board.mode.game is board.game:
        aim = {"level": board.level, "challenge": board.challenge and board.challenge.text}
        parameters |= {name: value for name, value in aim.items() if value}
    if _in_review(board):
        parameters["review"] = write_moves(board.game.moves[len(game.moves) :])
    annotations = {
        "marks": ",".join(f"{on}:{colour}".removesuffix(":gold") for on, colour in drawn.marks.items()),
        "arrows": ",".join("{}-{}:{}".format(*arrow).removesuffix(":green") for arrow in drawn.arrows),
        "caption": drawn.caption,
    }
    return parameters | {name: text for name, text in annotations.items() if text}, moves, []


def _in_review(board: Board) -> bool:
    if board.mode is board.playing or board.mode.game is not board.game:
        return False
    from .reviewing import Reviewing  # a board starts faster without the coach

    return isinstance(board.mode, Reviewing)


def _of_a_game(game: Game) -> tuple[dict[str, object], tuple[Move, ...]]:
    """Without its undone moves, which may be the answer."""
    if game.deal:
        return {"deal": game.deal.text, "rules": game.rules.text}, game.moves
    return {"game": json.dumps(json.loads(game.to_json()) | {"undone": []}, separators=(",", ":"))}, ()


def _of_a_course(course: "Course", at_site: SiteLessons) -> _Parts:
    from ..lessons import Puzzle, State, names  # a board starts faster without the lessons

    player, listing = course.player, course.learner.course
    lesson, lessons = player.lesson, [player.lesson]
    parameters: dict[str, object] = {"lesson": _key(lesson)}
    if course.at_menu or listing.get(lesson.name) is lesson:
        parameters, lessons = {"course": "" if course.at_menu else _key(lesson)}, list(listing.values())
    elif isinstance(lesson, Puzzle) and len(lesson.steps) == 2:  # a teacher may have added steps
        parameters = {"puzzle": lesson.number, "theme": lesson.theme, "difficulty": lesson.difficulty}
        lessons = []
    own = [lesson.to_text() for lesson in lessons if lesson != _known(lesson.name, at_site)]
    if "course" in parameters and list(listing) != list(dict.fromkeys([*names(), *at_site])):
        parameters["lessons"] = ",".join(map(_key, lessons))
    if course.at_menu:
        return parameters, (), own
    parameters["step"] = player.index + 1
    if player.state is State.FREE:
        parameters["free"] = True
    elif player.shown and (
        player.step.kind != "ask" or player.own_moves
    ):  # never an answer that was revealed
        parameters["shown"] = len(player.shown)
    return parameters, player.own_moves, own


def _key(lesson: "Lesson") -> str:
    """Its name, fit for a list with commas."""
    return lesson.name.replace(",", "%2C")


def controller_at(
    address: Address, profile: "Profile | None" = None, at_site: SiteLessons | None = None
) -> "Board | Course":
    """What an address shows to someone who has left no game there.

    >>> controller_at(Address("deal=7&rules=hard&moves=draw")).game
    <Game: deal 7, hard, 1 move, playing>
    """
    if address.kind != "board":
        course = course_at(address, profile, at_site)
        go_to_step(course, address)
        return course
    board = board_at(address, profile)
    dress(board, address)
    return board


def board_at(address: Address, profile: "Profile | None" = None, **arguments: Any) -> Board:
    """The board of an address, as yet undressed. Any `arguments` of a board win over the address's."""
    game, rows = address.game(), address.rows()
    follow = "follow" in address.values and address.switch("follow")
    if follow and (game or rows):
        raise PyramidError("follow= opens on an empty table. Remove deal=, game= and rows=.")
    start: dict[str, Any] = {"deal": game} if game else {"rules": address.rules(), "rows": rows}
    return Board(profile=profile, follow=follow, **start | address.aim() | _options(address) | arguments)


def dress(board: Board, address: Address) -> None:
    """Give a board the marks, arrows, caption and review of the address, if it has the address's deal."""
    game = address.game()
    if game and game.positions[0] != board.game.positions[0]:
        return
    with board.changing():
        board.marks, board.arrows, board.caption = address.marks(), address.arrows(), address.text("caption")
        if game and "review" in address.values:
            whole = game.moves + game.undone
            if board.game.moves in (game.moves, whole):
                board.game.replay(whole)
                board.review()
                cast(Replaying, board.mode).seek(len(game.moves))


def course_at(
    address: Address, profile: "Profile | None" = None, at_site: SiteLessons | None = None
) -> "Course":
    """The lesson, course or puzzle of an address, where the profile left it."""
    from ..lessons import Lesson, names, puzzle  # a board starts faster without the lessons
    from .course import Course

    at_site, options = at_site or {}, _options(address)
    if address.kind == "puzzle":
        number, difficulty = address.number("puzzle"), address.text("difficulty") or "medium"
        return Course(
            puzzle(number, address.text("theme"), difficulty, had=profile.progress if profile else ()),
            profile=profile,
            **options,
        )
    carried = {_key(lesson): lesson for lesson in (Lesson._read(text, "own=") for text in address.own)}
    every = list(dict.fromkeys([*names(), *at_site]))

    def named(name: str) -> Lesson:
        if found := carried.get(name) or _known(name, at_site):
            return found
        choices = one_of(dict.fromkeys([*carried, *at_site, *every]))
        raise PyramidError(
            _("This site has no lesson {name}. Choose {names}.", name=quote(name), names=choices)
        )

    if address.kind == "lesson":
        return Course(named(address.values["lesson"]), profile=profile, **options)
    lessons, name = [*map(named, address.lessons() or every)], address.text("course")
    if name and named(name) not in lessons:
        raise PyramidError(f"course={name} is not among the lessons=. Add it there.")
    if not name and address.names_a_step():
        raise PyramidError("step= and moves= need a lesson. Name one, as in course=pairs.")
    course = Course(lessons, profile=profile, **options)
    if name and (course.at_menu or course.player.lesson.name != named(name).name):
        course.open_lesson(named(name).name)
    return course


def go_to_step(course: "Course", address: Address) -> None:
    """Open the step that an address names, if it names one, as it stood."""
    from ..lessons import State  # a board starts faster without the lessons

    if not address.names_a_step():
        return
    with course.changing():
        player = course.player
        course.step = (address.number("step", len(player.lesson.steps)) or 1) - 1
        if player.state is State.FREE:
            player.resume()
        player.go(player.index)
        if "free" in address.values and address.switch("free"):
            player.explore()
        player.game.replay(address.moves())
        for _move in range(address.number("shown", len(player.pending), 0) or 0):
            player.advance()


def _options(address: Address) -> dict[str, Any]:
    return address.switches() | {"language": address.language()}


def _known(name: str, at_site: SiteLessons) -> "Lesson | None":
    """The lesson that a site has under a name. One of its own takes the place of a built-in one."""
    if name not in at_site and (built_in := _read(name, None)):
        name = built_in.name
    return copy(_read(name, at_site.get(name)))


@lru_cache(maxsize=64)  # the site writes a link after every move
def _read(name: str, file: str | None) -> "Lesson | None":
    from ..lessons import Lesson, get  # a board starts faster without the lessons

    if file is not None:
        return Lesson._read(file)  # the build has looked for slips
    try:
        return get(name)
    except PyramidError:
        return None
