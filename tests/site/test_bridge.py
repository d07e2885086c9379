"""A page's Python, driven as its worker drives it. Each tab has a file of its own."""

import json
import subprocess
import sys

import pytest

from pyramid_widget import Profile
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from pyramid_widget.profile.store import Store
from pyramid_widget.site.browser.bridge import Bridge
from tests.profile.playing import lose


class Tab(Bridge):
    def __init__(self, path, query, done=()):
        self.path, self.posted = str(path), []
        super().__init__(self.path, lambda text: self.posted.append(json.loads(text)))
        request = {"query": query, "frame": "", "memory": None, "byLink": False, "shownDeal": None}
        request |= {"finishedLessons": done, "setup": {"languages": {"en": "English", "xx": "Other"}}}
        self.open(json.dumps(request), "{}")

    def last(self, kind):
        return [report for report in self.posted if report["type"] == kind][-1]

    @property
    def table(self):
        return self.last("table")["snapshot"]

    def send(self, kind, **fields):
        self.act(json.dumps({"type": kind, "view": "a", "id": 1, "game": self.table["game"]} | fields))
        assert self.last("answer")["answer"]["error"] == ""


@pytest.fixture
def tab(tmp_path):
    names = (tmp_path / f"tab-{number}.pyramid" for number in range(9))
    return lambda *arguments, **options: Tab(next(names), *arguments, **options)


@pytest.fixture
def ada(tmp_path):
    return Profile(tmp_path / "ada.pyramid"), str(tmp_path / "ada.pyramid")


def test_an_action_goes_up_and_the_table_comes_down_before_its_answer(tab):
    page = tab("?deal=1", done=["pairs"])
    page.send("remove", cards=["KS"])
    table, answer = page.posted[-2:]
    assert (table["snapshot"]["gone"], table["link"]) == (["KS"], "deal=1&rules=medium&moves=KS")
    assert answer["answer"]["revision"] == table["snapshot"]["revision"]
    assert page.profile.progress["pairs"].finished


def test_an_upload_restores_the_open_lesson_and_a_bad_one_is_named(tab, ada, tmp_path):
    Course("pairs", profile=ada[0]).step = 4
    page = tab("?course=pairs")
    page.upload(ada[1])
    assert "step=5" in page.last("table")["link"]
    (tmp_path / "essay.txt").write_text("Not a profile.")
    page.upload(str(tmp_path / "essay.txt"))
    assert page.last("note")["note"].startswith("essay.txt")


def test_an_upload_from_the_same_page_puts_its_game_on_the_table(tab):
    home, school = tab(""), tab("")
    for page in (home, home, school):
        page.send("stock")
    school.upload(home.path)
    assert school.last("table")["link"] == home.last("table")["link"]
    assert len(school.profile.games) == 2


@pytest.mark.parametrize(("draws", "deal"), [(0, "deal=7"), (1, "deal=1")])
def test_a_notebooks_game_goes_on_the_table_unless_one_is_in_play(tab, ada, draws, deal):
    Board(7, profile=ada[0]).game.play("draw")
    page = tab("?deal=1")
    for _ in range(draws):
        page.send("stock")
    page.upload(ada[1])
    assert page.last("table")["link"] == f"{deal}&rules=medium&moves=draw"


def test_an_upload_refreshes_the_open_record(tab, ada):
    theirs = Board(7, profile=ada[0])
    lose(theirs.game)
    page = tab("?deal=1")
    page.send("record")
    before = page.table["sheet"]
    page.upload(ada[1])
    assert page.table["sheet"] not in (None, before)


def test_another_tabs_work_is_taken_in_but_moves_no_open_step_and_spoils_no_click(tab):
    one, other = tab("?lesson=pairs"), tab("?lesson=pairs")
    course = other.visit.controller
    first, *_, last = (at for at, step in enumerate(course.player.lesson.steps) if step.kind == "ask")
    one.visit.controller.step, course.step = first, last
    course.game.replay(course.player.step.moves)
    one.send("hello")
    clicked_on = one.table["game"]
    one.catch_up(other.path)
    move = one.visit.controller.player.step.moves[0]
    one.send("remove", cards=move.cards, game=clicked_on)
    assert one.visit.controller.step == first
    assert course.player.step.key in one.profile.progress["pairs"].answered


def test_a_download_says_whether_it_holds_anything(tab):
    page = tab("?deal=1")
    page.describe_download()
    assert "empty" in page.last("note")["note"]
    page.send("stock")
    page.describe_download()
    assert "Games: 1" in page.last("note")["note"]


def test_the_page_is_told_of_a_choice_of_language_and_an_unknown_one_is_refused(tab):
    page = tab("")
    page.send("options")
    page.send("press", key="language xx")
    assert page.last("language")["code"] == "xx"
    assert "no language 'fr'. Choose en or xx" in tab("?lang=fr").last("refused")["reason"]


def test_a_stored_profile_that_cannot_be_read_is_refused_and_play_goes_on(tmp_path):
    (tmp_path / "profile.pyramid").write_bytes(b"damaged")
    page = Tab(tmp_path / "profile.pyramid", "?deal=1")
    page.send("stock")
    assert "profile.pyramid" in page.refusal


@pytest.mark.parametrize(
    ("query", "action", "fields"), [("?deal=1", "stock", {}), ("?lesson=pairs", "press", {"key": "next"})]
)
def test_a_page_opens_its_profile_only_to_write_it(tab, monkeypatch, query, action, fields):
    page, opened_for_writing = tab(query), []
    connect = Store._connect
    monkeypatch.setattr(
        Store,
        "_connect",
        lambda store, *, writing: opened_for_writing.append(writing) or connect(store, writing=writing),
    )
    page.send(action, **fields)
    assert set(opened_for_writing) == {True}


def test_a_page_imports_no_widget_library():
    script = """
import sys
from pyramid_widget.controller.links.address import Address
from pyramid_widget.site.browser.bridge import Arrival, open_visit
for query in ("", "course", "puzzle=1"):
    open_visit(Address(query), Arrival(), {})
print(*{"IPython", "anywidget", "comm", "ipywidgets", "traitlets"} & set(sys.modules))"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )


@pytest.mark.parametrize(
    ("typed", "player", "file"),
    [
        ("  Şule   Kaya ", "Şule Kaya", "Şule Kaya.pyramid"),
        ('../a\\b: "c"?', '../a\\b: "c"?', "-a-b- -c--.pyramid"),
        ("...", "...", "profile.pyramid"),
        ("語" * 100, "語" * 100, "語" * 60 + ".pyramid"),
        (" ", None, "profile.pyramid"),
    ],
)
def test_the_name_goes_into_the_profile_and_names_its_file(tab, typed, player, file):
    page = tab("?deal=1")
    assert page.set_player("Ada")
    assert page.set_player(typed)
    assert (Profile(page.path).player, page.download_name()) == (player, file)


def test_a_name_that_cannot_be_kept_is_refused_and_the_last_one_stays(tab):
    page = tab("?deal=1")
    page.set_player("Ada")
    assert not page.set_player("Ben\0")
    assert "printable" in page.last("name refused")["reason"]
    assert page.player == "Ada"


def test_another_tab_gets_the_name_and_an_upload_says_that_it_brought_one(tab):
    named, other, new = tab("?deal=1"), tab("?deal=1"), tab("?deal=1")
    other.set_player("Ada")
    named.set_player("Ada Amsel")
    other.catch_up(named.path)
    new.upload(named.path)
    assert (other.player, other.refusal, new.player) == ("Ada Amsel", "", "Ada Amsel")
    assert new.last("note")["note"].endswith("The name in your profile is now Ada Amsel.")


def test_another_pupils_profile_is_not_merged(tab):
    ada, ben = tab("?deal=1"), tab("?deal=1")
    ada.send("stock")
    ada.set_player("Ada")
    ben.set_player("Ben")
    ben.upload(ada.path)
    assert "belongs to Ada" in ben.last("note")["note"]
    assert (ben.player, len(ben.profile.games)) == ("Ben", 0)
