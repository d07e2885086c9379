"""A widget in each of its modes, for the tests that ask how it is laid out."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from playwright.sync_api import expect

from pyramid_widget import Game, Position, Pyramid, Tutorial, puzzle, solve
from tests.widget.front_end import FrontEnd

#: Deal 1, up to where A♣ on the waste can pair with either of two Queens.
CHOICE = "KS draw draw draw 3H+TD draw KD draw 2D+JH draw draw draw 3C+TC draw draw 5C+8S draw"
ROWS = "Q / 9 7 / A 4 2 / 5 J K 9 / 3 6 A 4 5 / 4 7 Q J 6 K / 7 3 10 2 8 8 3"
#: The keys for the pyramid of deal 1 with three cards gone. The waste's top card is a Jack.
UNDER_WAY = "q97a425jk936a4547qj6k7t.28q."


class Scene(NamedTuple):
    #: Makes the widget from its options.
    make: Callable
    #: English words that show only in this mode, so that the scene cannot turn into another unnoticed.
    says: str
    #: What is then done in the browser.
    then: Callable | None = None


def after(make, *actions):
    """A maker of the widget as some actions leave it: each the type of a message, or that and its fields."""

    def made(**options):
        front = FrontEnd(widget := make(**options))
        for action in actions:
            name, fields = (action, {}) if isinstance(action, str) else action
            front.act(name, **fields)
            front.wait()
        return widget

    return made


def press(key):
    return "press", {"key": key}


def tab(name):
    return "tab", {"name": name}


def deal(*arguments, **given):
    return lambda **options: Pyramid(*arguments, **given, **options)


def lesson(step):
    return lambda **options: Tutorial("scarce", step=step, **options)


def key_decision(**options):
    return Tutorial(puzzle(1, rules="medium"), **options)


def decided(**options):
    tutorial = key_decision(**options)
    tutorial.game.play(tutorial.lesson.answer)
    return tutorial


def following(rules="medium"):
    return lambda **options: Pyramid(Game.follow(ROWS, rules=rules), **options)


def joining(keys, rules="medium"):
    """A game under way that is being set up: its pyramid, and then these keys."""
    typed = [("key", {"key": "Enter" if key == "\n" else key}) for key in UNDER_WAY + keys]
    return after(deal(follow=True, rules=rules), *typed)


def won(**options):
    board = Pyramid(1, **options)
    FrontEnd(board).play(solve(Game(1)).moves)
    return board


def lost(**options):
    front = FrontEnd(board := Pyramid(1, **options))
    front.play(f"{CHOICE} AC+QD")
    while board.game.legal_moves:
        front.play(board.game.legal_moves[:1])
    return board


def daily_won(**options):
    front = FrontEnd(board := Pyramid("today", **options))
    front.play(solve(board).moves)
    front.wait()
    return board


def daily_lost(**options):
    """The day's deal, as the board says that it is lost, with moves still left."""
    front = FrontEnd(board := Pyramid("day-2026-12-27", "hard", **options))
    front.play(["draw"] * 23)
    front.wait()
    return board


def with_days_played(**options):
    """A board on which some days of last month have been won, won with help, lost and begun."""
    front = FrontEnd(board := daily_won(**options))
    first = (date.today().replace(day=1) - timedelta(days=1)).replace(day=1)
    for number, result in enumerate(["won", "helped", "lost", "unfinished"], 8):
        board.new_game(f"day-{first.replace(day=number)}", "hard")
        if result == "helped":
            front.act("hint")
        front.play({"lost": ["draw"] * 24, "unfinished": ["draw"]}.get(result) or solve(board).moves)
        front.wait()
    return board


def refuse_to_copy(board):
    """A plain page has no clipboard, so it is enough to refuse the older way."""
    board.root.evaluate("() => { document.execCommand = () => false; }")
    board.root.locator("[data-key=share]").click()
    board.root.locator(".pw-share").wait_for()
    board.root.evaluate("() => { delete document.execCommand; }")


def talkative(view):
    print("There are", len(view.legal_moves), "moves:", view.legal_moves)
    return view.legal_moves[0]


def talkative_and_wrong(view):
    return talkative(view) if "KS" in view.legal_moves else view.legal_moves[99]


def autoplaying(**options):
    board = Pyramid(1, **options)
    board.autoplay(talkative, delay=600)
    FrontEnd(board).act("press", key="step")
    return board


def failing(**options):
    front = FrontEnd(board := Pyramid(1, **options))
    board.autoplay(talkative_and_wrong)
    while front.table["delay"] is not None:
        front.attempt("tick", revision=front.table["revision"])
    return board


def unfold_all(board):
    board.root.evaluate("root => root.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def open_menu(board):
    board.root.locator("[data-menu]").click()
    unfold_all(board)


def open_why(board):
    board.panel.locator("summary").click()


def click_a_covered_card(board):
    board.card("9H").click(position={"x": 8, "y": 6})
    board.message.locator("span").first.wait_for()


reviewed = after(lost, press("review"))
at_a_blunder = after(reviewed, press("main"))

SCENES = {
    "playing": Scene(deal(1, moves="draw", show_values=True), "Remove pairs"),
    "fresh": Scene(deal(1), "Today’s deal"),
    "message": Scene(deal(1), "still covered", click_a_covered_card),
    "menu": Scene(deal(1), "Show the solution", open_menu),
    "redeal": Scene(deal(1, moves=["draw"] * 24), "Redeal"),
    "empty stock": Scene(deal(1, "hard", moves=["draw"] * 24), "Empty"),
    "caption": Scene(deal(1, marks="QS", caption="Look at Q♠. " * 9), "Look at"),
    "no controls": Scene(deal(1, controls=False), "Stock"),
    "hint": Scene(after(deal(1, moves=CHOICE), "hint"), "Play it", open_why),
    "moves": Scene(after(deal(1, moves=CHOICE), tab("moves")), "Draw ×3"),
    "partners": Scene(after(deal(1), tab("partners")), "needs"),
    "challenge": Scene(deal(7, "microsoft", challenge="1-7"), "Challenge"),
    "long heading": Scene(deal(level=2, challenge="4-A"), "Level 2"),
    "few cards": Scene(deal(Position.setup("AS / 6H 7S", "7D")), "Set position"),
    "tut": Scene(deal(1, "tut", moves="draw draw"), "King Tut"),
    "apophis": Scene(deal(2, "apophis", moves="draw draw"), "Apophis"),
    "giza": Scene(after(deal(1, "giza"), "hint"), "Giza"),
    "won": Scene(won, "You won!"),
    "lost": Scene(lost, "No moves left"),
    "daily won": Scene(daily_won, "Days in a row"),
    "daily lost": Scene(daily_lost, "Copy result"),
    "daily not copied": Scene(daily_won, "Copy it from here", refuse_to_copy),
    "calendar": Scene(after(with_days_played, "record", press("month before")), "Daily deals"),
    "review": Scene(reviewed, "Chance of winning"),
    "graded moves": Scene(after(reviewed, tab("moves")), "Blunder"),
    "blunder": Scene(at_a_blunder, "was a blunder"),
    "better move": Scene(after(at_a_blunder, press("main")), "Why?"),
    "record": Scene(after(lost, "record"), "Your record"),
    "games": Scene(after(lost, "games"), "Your games"),
    "practice": Scene(after(lost, "practise"), "Your move"),
    "prints": Scene(autoplaying, "There are 3 moves"),
    "traceback": Scene(failing, "IndexError"),
    "course": Scene(Tutorial, "Learn Pyramid Solitaire"),
    "lesson": Scene(lesson(1), "Step 2 of 6"),
    "exercise": Scene(lesson(3), "Your move"),
    "wrong answer": Scene(after(lesson(3), ("remove", {"cards": ["3D", "TH"]})), "Try again"),
    "puzzle": Scene(lambda **options: Tutorial(puzzle(7, difficulty="hard"), **options), "Find it"),
    "key decision": Scene(key_decision, "real deal"),
    "key decision answered": Scene(decided, "The mistake to avoid"),
    "puzzle choice": Scene(after(key_decision, press("choose")), "Automatic"),
    "setting up": Scene(deal(follow=True), "Row 1, card 1"),
    "the waste": Scene(joining(""), "only its top card"),
    "the waste's top": Scene(joining("?"), "I can see all its cards"),
    "the count": Scene(joining("j\n"), "How many cards"),
    "the gone cards": Scene(joining("j\n19\n"), "Which cards have gone?"),
    "the stock": Scene(joining("?j19\nk3t\n"), "The stock, card 1"),
    "the pass": Scene(joining("j\n19\nk3t\n", "easy"), "in this pass?"),
    "cards that do not fit": Scene(joining("j\n19\nk3t\n1"), "do not fit"),
    "rules form": Scene(after(deal(follow=True), "choose"), "Done", unfold_all),
    "following": Scene(following(), "Change a card"),
    "which card": Scene(after(following(), "stock"), "Which card came up?"),
    "which cards": Scene(after(following("tut"), "stock"), "Which cards came up?"),
    "chooser": Scene(after(deal(1), "choose"), "Choose a game", unfold_all),
    "options": Scene(after(deal(1), "options"), "Four-colour deck"),
    "rules and keys": Scene(after(deal(1), "rules"), "Clear the pyramid"),
}


def staged(plain, name, language, scheme="light"):
    """Shows a scene on a plain page, and gives its board."""
    scene = SCENES[name]
    board = plain.show(scene.make(language=language), scheme)
    if scene.then:
        scene.then(board)
    board.settle()
    if language == "en":
        expect(board.root).to_contain_text(scene.says, use_inner_text=True, timeout=5000)
    return board
