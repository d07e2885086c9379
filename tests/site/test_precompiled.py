import collections
import dataclasses
import re

import pytest

from pyramid_widget.site.browser import precompiled
from pyramid_widget.site.browser.precompiled import Precompiled

PATTERNS = [
    (r"(?P<rank>10|[2-9AJQK])(x)?(?P<suit>[♣♦♥♠])", 0, "a 10♥"),
    ("draw|redeal", re.IGNORECASE, "a ReDeal"),
    (r"(?m)^\d++\b", 0, "x\n42"),
    (rb"[\x00-\x08]+", 0, b"a\x01\x02"),
]


@pytest.fixture
def install(monkeypatch):
    monkeypatch.setattr(dataclasses, "exec", exec, raising=False)
    monkeypatch.setattr(collections, "eval", eval, raising=False)
    monkeypatch.setattr(re._compiler, "compile", re._compiler.compile)

    def install(data=None):
        re.purge()
        compiled = Precompiled(data)
        compiled.install()
        return compiled

    yield install
    re.purge()


def refuse(*_):
    raise AssertionError("It was compiled again.")


@pytest.mark.parametrize(("text", "flags", "sample"), PATTERNS)
def test_a_stored_pattern_is_the_one_that_re_makes(install, monkeypatch, text, flags, sample):
    expected = re.compile(text, flags)
    at_build = install()
    re.compile(text, flags)
    install(at_build.to_bytes())
    monkeypatch.setattr(precompiled, "_engine_arguments", refuse)
    found = re.compile(text, flags)
    assert found is not expected
    assert found == expected
    assert found.search(sample).span() == expected.search(sample).span()
    assert found.search(sample).groupdict() == expected.search(sample).groupdict()
    assert found.search(sample).lastgroup == expected.search(sample).lastgroup


def test_dataclasses_with_the_same_stored_methods_keep_their_own_defaults(install, monkeypatch):
    def pile(size):
        return dataclasses.make_dataclass("Pile", [("size", int, size)], frozen=True)

    at_build = install()
    pile(1)
    install(at_build.to_bytes())
    monkeypatch.setattr(precompiled, "compile", refuse, raising=False)
    small, large = pile(2), pile(24)
    assert (repr(small()), repr(large())) == ("Pile(size=2)", "Pile(size=24)")
    assert small() == small(2) != large(2)
    with pytest.raises(dataclasses.FrozenInstanceError):
        small().size = 3


def test_named_tuples_with_the_same_stored_method_keep_their_own_defaults(install, monkeypatch):
    at_build = install()
    collections.namedtuple("Pile", "top size")
    install(at_build.to_bytes())
    monkeypatch.setattr(precompiled, "compile", refuse, raising=False)
    stock = collections.namedtuple("Stock", "top size", defaults=[24])
    waste = collections.namedtuple("Waste", "top size", defaults=[0])
    assert (repr(stock("7C")), repr(waste("6S"))) == ("Stock(top='7C', size=24)", "Waste(top='6S', size=0)")
