"""Cutting a board's text at its labels, such as "Stock:", and passing over its titles and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...language import _
from ..cards import join_suits, read_word, split_words
from ..errors import PyramidError, quote
from .deal_words import BACKWARDS

PYRAMID, STOCK, GONE, PASS = "pyramid", "stock", "gone", "pass"
#: The whole waste, only its top, and one pile of several.
WASTE, TOP, PILE = "waste", "top", "pile"
#: The names of each part, the longer first.
_NAMES = {
    TOP: r"(?:waste|discard)(?: pile)? top|top of (?:the )?waste",
    PYRAMID: r"pyramid|board|tableau|triangle|layout",
    STOCK: r"(?:stock|draw)(?: ?pile)?|deck|talon|pack|hand",
    WASTE: r"(?:waste|discard)(?: ?pile)?|discards|piles",
    GONE: r"(?:gone|removed|cleared)(?: cards)?|foundation",
    PILE: r"pile [1-8]",
    PASS: r"pass",
}
ROW_NUMBER = re.compile(r"(?i)^\W*row[ #]*[1-7]\b[.):]?|^\s*[1-7](?:[):]|\.(?=\s+[^\s.]+(?:\s|$)))")
_RULED_LINE = re.compile(r"[\s|+:]*(?:[-=_~]{3,}[\s|+:]*)+|\s*```\w*\s*")
#: A spreadsheet's error, such as #N/A, is no comment.
_COMMENT = re.compile(r"(?:^\s*#|#\s|#[A-Z]?[a-z]|#$).*")
_DASH_AFTER_LABEL = re.compile(r"^\s*[-–—]\s+(?=\S)")
_BULLETS = ("-", "*", "•")
#: Ways to tell the pass that are not read, and must not be passed over as a title.
_PASS_IN_WORDS = re.compile(
    r"(?i)\b(?:(?:2nd|3rd|second|third|last|final) (?:pass|round|time through)"
    r"|(?:pass|round)\W{1,2}[2-9]|(?:pass(?:es)?|redeals?|recycles?)\W+(?:left|used|remaining)|redeals?:)"
)


@dataclass
class Part:
    """A label, and the lines of text under it."""

    name: str
    label: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def parts_of(text: str) -> list[Part]:
    """Return a text cut at its labels. What stands before the first is the pyramid."""
    names = dict(_NAMES)
    for name, word in (
        (PYRAMID, _("Pyramid")),
        (STOCK, _("Stock")),
        (WASTE, _("Waste")),
        (GONE, _("Gone")),
    ):
        names[name] += "|" + re.escape(word)
    choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in names.items())
    label = re.compile(rf"(?i)\b(?:the )?(?:{choices})(?![^\W\d_])")
    parts = [Part(PYRAMID)]
    lines = list(_lines_of(text))
    for line in lines:
        found = list(label.finditer(line))
        ends = [each.start() for each in found] + [len(line)]
        has_begun = any(part.text.strip() for part in parts)
        if _is_title(line, found, has_begun=has_begun):
            continue
        if not (found and line[: ends[0]].strip() in _BULLETS):
            _add_lines(parts[-1], line[: ends[0]])
        for each, end in zip(found, ends[1:], strict=True):
            parts.append(Part(each.lastgroup or "", each[0]))
            _add_lines(parts[-1], _DASH_AFTER_LABEL.sub("", line[each.end() : end]))
    pass_in_words = _PASS_IN_WORDS.search("\n".join(lines))
    if pass_in_words and not any(part.name == PASS for part in parts):
        raise unclear_pass(pass_in_words[0])
    return parts


def _lines_of(text: str) -> Iterator[str]:
    """Yield a text's lines, without comments, rulings, and the marks of quoting and of bold type."""
    for line in re.sub(r"\]\s*,?\s*\[", "\n", text).splitlines():
        plain = re.sub(r"\*\*([^\W\d]{4}[\w :]*)\*\*", r"\1", join_suits(line.lstrip("> ")))
        plain = re.sub(r"^\s*#+\s*(?=[^\W\d]+:?\s*$)", "", plain)  # "# stock" is a heading
        plain = _COMMENT.sub("", plain)
        if not _RULED_LINE.fullmatch(plain):
            yield plain


def _add_lines(part: Part, text: str) -> None:
    """Add the pieces of a line between its slashes, as far as they hold more than punctuation."""
    for piece in re.sub(r"^[\s\"']*[:=]", "", text).split("/"):
        if split_words(piece):
            part.lines.append(piece)


def _is_title(line: str, labels: list[re.Match[str]], *, has_begun: bool) -> bool:
    """Return whether a line is a title or a note. Raise if it says that the cards run backwards.

    Above the cards a title may have some that only look like cards, as "Deal 7" has. Among them it has none.
    """
    words = split_words(re.sub(r"[:=.!?/-]", " ", line))
    cards = [word for word in words if read_word(word)]
    prose = [word for word in words if word[:3].isalpha() and len(word) > 2 and word not in cards]
    starts_with_label = labels and not split_words(line[: labels[0].start()].lstrip(" -*•"))
    is_heading = starts_with_label and (labels[0].lastgroup != PYRAMID or len(prose) == 1)
    if any(line[label.end() :].startswith(":") for label in labels):
        return False
    if is_heading and not re.fullmatch(r"(?i)\W*(board|pyramid) [0-9]+\W*", line):
        return False
    if ROW_NUMBER.match(line) or not prose or len(cards) > (0 if has_begun else len(prose) + 2):
        return False
    if has_begun and ":" in line.rstrip(" ,;\t")[-1:]:  # a label that is not known: cards follow it
        return False
    backwards = BACKWARDS.search(line)
    if backwards:
        raise wrong_order(backwards[0])
    return not (":" in line and any(card.suit for word in cards for card in read_word(word) or ()))


def check_labels(parts: list[Part]) -> None:
    """Raise if a part is given twice, or if numbered piles are out of turn."""
    names = [WASTE if part.name == TOP else part.name for part in parts]
    piles = [part for part in parts if part.name == PILE]
    for part, name in zip(parts, names, strict=True):
        if name == PILE:
            is_wrong = WASTE in names or int(part.label[-1]) != piles.index(part) + 1
        else:
            is_wrong = names.count(name) > 1
        if is_wrong:
            raise PyramidError(
                _(
                    "{label} is given twice, or out of turn. Give one table at a time.",
                    label=quote(part.label),
                )
            )


def unclear_pass(words: str) -> PyramidError:
    """Return the error for words that tell the pass in a way that is not read."""
    return PyramidError(
        _("In place of {words}, give the pass on a line of its own, such as “Pass: 2”.", words=quote(words))
    )


def wrong_order(words: str) -> PyramidError:
    """Return the error for words which say that cards run the other way."""
    return PyramidError(
        _(
            "{words} asks for another order. Give the stock from its top and the waste from its bottom, "
            "without those words.",
            words=quote(words),
        )
    )
