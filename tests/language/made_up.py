"""A made-up language with longer words and no plain letter, and a player who tries every button in it."""

import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser
from random import Random
from string import ascii_letters

import pytest
from babel.messages import Catalog

from pyramid_widget import Challenge, Game, Profile, Pyramid, Tutorial, language, puzzle, solve, strategies
from pyramid_widget.translations.choice import add_language
from pyramid_widget.translations.po_file import compile_catalogue
from pyramid_widget.translations.template import english_messages

CODE = "xx"
_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķļɱñöþǫŕšţüṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")
#: Of languages, strategies and files; and the Python that opens a day's deal.
_NAMES = re.compile(r"English|Deutsch|Español|best-tips|\w+\.(csv|html|pyramid)|Pyramid\(.*\)$")
#: Deal 1, up to where A♣ on the waste can pair with either of two Queens.
_CHOICE = "KS draw draw draw 3H+TD draw KD draw 2D+JH draw draw draw 3C+TC draw draw 5C+8S draw"


def made_up(message):
    """About a third longer, as German is."""
    parts = re.split(r"(\{\w+\})", message)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


@cache
def _compiled():
    catalogue = Catalog("en")
    for message in english_messages():
        if message.pluralizable:
            catalogue.add(message.id, tuple(map(made_up, message.id)), context=message.context)
        elif message.id:
            catalogue.add(message.id, made_up(message.id), context=message.context)
    return compile_catalogue(catalogue)


@contextmanager
def languages_put_back():
    """Whatever is added or chosen in this block is forgotten after it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "_added", dict(language._added))
        patch.setattr(language, "_default", language.ENGLISH)
        try:
            yield
        finally:
            language._catalogue.cache_clear()


@contextmanager
def installed(folder):
    """The languages that there are, and the made-up one."""
    (folder / f"{CODE}.mo").write_bytes(_compiled())
    with languages_put_back():
        add_language(folder / f"{CODE}.mo")
        yield


def escaped(texts):
    """The texts that have a word in plain letters. One letter is a card or a key."""
    return sorted({text for text in texts if re.search("[A-Za-z]{2}", _NAMES.sub("", text))})


def check_translated(texts):
    found = escaped(texts)
    assert not found, "These are not marked for translation:\n" + "\n".join(map(repr, found))


def texts_in(html):
    """What is shown or spoken of a page."""
    found, parser = [], HTMLParser()
    spoken = ("aria-label", "alt", "title", "placeholder")
    parser.handle_data = lambda text: parser.cdata_elem or found.append(text)
    parser.handle_starttag = lambda _tag, attributes: found.extend(v for k, v in attributes if k in spoken)
    parser.feed(html)
    return found


def played(moves, deal=1, to_the_end=False):
    game = Game(deal)
    game.replay(moves)
    while to_the_end and game.legal_moves:
        game.play(game.legal_moves[0])
    return game


def lost():
    return played(f"{_CHOICE} AC+QD", to_the_end=True)


def won():
    return played(solve(Game(1)).moves)


def with_a_past(folder, code):
    board = Pyramid(1, profile=Profile(folder / "1.pyramid"), language=code)
    board.moves = lost().moves
    board.new_game(2)
    board.moves = solve(board.game).moves
    board.new_game(3)
    return board


def autoplaying(code):
    board = Pyramid(1, language=code)
    board.autoplay(strategies.best_tips, paused=True)
    return board


#: Boards from which a few presses reach every mode. Each is made from a folder and a language.
STARTS = {
    "new": lambda _, code: Pyramid(1, language=code, show_values=True),
    "choice": lambda _, code: Pyramid(played(_CHOICE), language=code, guard=True),
    "doomed": lambda _, code: Pyramid(played(f"{_CHOICE} AC+QD"), language=code),
    "lost": lambda _, code: Pyramid(lost(), language=code),
    "won": lambda _, code: Pyramid(won(), language=code),
    "unwinnable": lambda _, code: Pyramid(21, "microsoft", language=code),
    "giza": lambda _, code: Pyramid(1, "giza", language=code),
    "apophis": lambda _, code: Pyramid(1, "apophis", language=code),
    "challenge": lambda _, code: Pyramid(7, challenge=Challenge(rank="A"), language=code),
    "setting up": lambda _, code: Pyramid(follow=True, language=code),
    "following": lambda _, code: Pyramid(
        Game.follow("Q / 9 7 / A 4 2 / 5 J K 9 / 3 6 A 4 5 / 4 7 Q J 6 K / 7 3 10 J K Q 3"), language=code
    ),
    "puzzle board": lambda _, code: Pyramid(puzzle(7), language=code),
    "profile": with_a_past,
    "autoplay": lambda _, code: autoplaying(code),
    "course": lambda _, code: Tutorial(language=code),
    "lesson": lambda _, code: Tutorial("scarce", step=3, language=code),
    "puzzle": lambda _, code: Tutorial(puzzle(7), language=code),
}
#: They deal at random, or leave the language.
_SHUNNED = re.compile("new|another|language")


def wander(front, count, seed=0):
    """Yields after each action. It prefers what it has tried least, and a panel's buttons to the rest."""
    chance, tried = Random(seed), Counter()
    yield
    for _ in range(count):
        options = [option for option in _options(front) if not _SHUNNED.match(option[1])]
        _, name, action, fields = min(options, key=lambda at: (tried[at[1]] + at[0], chance.random()))
        tried[name] += 1
        front.attempt(action, **fields)
        yield
        for _ in range(8):
            if front.table["delay"] is not None:
                front.attempt("tick", revision=front.table["revision"])
        yield


def _options(front):
    table = front.table
    for panel in filter(None, (table["sheet"], table["panel"], table["ending"], table["reminder"])):
        for button in (
            panel["menu"][:2] + panel["keypad"][-4:] + panel["buttons"] + panel["playback"] + panel["footer"]
        ):
            yield 0, button["key"], "press", {"key": button["key"]}
    yield from ((0.5, tool, tool, {}) for tool, usable in table["tools"].items() if usable)
    yield from ((0.5, f"tab {tab}", "tab", {"name": tab}) for tab in ("coach", "moves", "partners"))
    yield from ((0.5, action, action, {}) for action in ("stock", "piles", "close"))
    yield from ((0.3, "+".join(cards), "remove", {"cards": cards}) for cards in table["removals"])
    for card in list(filter(None, table["pyramid"]))[:: max(len(table["pyramid"]) - 1, 1)]:
        yield 0.5, f"select {card in table['playable']}", "select", {"card": card}
