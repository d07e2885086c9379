"""Links and command lines written for release 0.1 keep their meaning. site.json was made by that release."""

import json

import pytest

from pyramid_widget import Deal, Rules
from pyramid_widget.cli import make_parser
from pyramid_widget.controller.links.address import PARAMETERS, Address
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.helpers import DATA

RELEASED = json.loads((DATA / "release-0.1" / "site.json").read_text("utf-8"))


def test_every_parameter_is_still_known():
    assert set(RELEASED["parameters"]) <= set(PARAMETERS)


@pytest.mark.parametrize(("query", "then"), RELEASED["addresses"].items(), ids=lambda value: str(value)[:40])
def test_an_address_opens_what_it_did(query, then):
    widget = open_visit(Address(query), Arrival(), {}).controller
    assert Address(query).note() == ""
    assert {name: widget.options[name] for name in then["switches"]} == then["switches"]
    if "deal" in then:
        assert (widget.game.deal, widget.game.rules) == (Deal.parse(then["deal"]), Rules(**then["rules"]))
    elif then["lesson"]:
        assert (widget.player.lesson.name, widget.step) == (then["lesson"], then["step"])
    else:
        assert widget.state == "menu"
    assert " ".join(widget.game.moves) == then.get("moves", "")


@pytest.mark.parametrize(("line", "then"), RELEASED["commands"].items(), ids=lambda value: str(value)[:40])
def test_a_command_line_means_what_it_did(line, then):
    now = vars(make_parser().parse_args(line.split()))
    assert json.loads(json.dumps({name: now[name] for name in then}, default=str)) == then
