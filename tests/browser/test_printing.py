"""A worksheet as Chromium prints it."""

import re

import pytest

from pyramid_widget import Game, puzzle
from pyramid_widget.lessons.worksheet import worksheet


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_four_questions_share_a_page_and_their_answers_have_another(browser, tmp_path, paper):
    material = [puzzle(1), puzzle(2, difficulty="hard"), puzzle(3, difficulty="hard"), Game(deal=1)]
    page = browser.new_page()
    for answers, pages in ((False, 1), (True, 2)):
        worksheet(material, answers=answers).save(tmp_path / "sheet.html")
        page.goto((tmp_path / "sheet.html").as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
    page.close()
