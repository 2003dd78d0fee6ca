"""Every figure and every name in the lesson is what the window shows at that step."""

import re
from pathlib import Path

import pytest
from PyQt6.QtGui import QAction

from ..gestures import click_tile
from ..lesson import follow

LESSON = " ".join((Path(__file__).parents[2] / "docs" / "lesson.md").read_text("utf-8").split())


def test_the_lesson_can_be_followed(window):
    home, seen = window.home, set()
    figures, grid = home.training.figures, home.samples.grid
    for step in follow(window):
        seen |= {
            text
            for each in window.findChildren(QAction)
            for text in (each.text().replace("&", ""), each.iconText())
        }
        if step == "inside":
            assert home.draw.answer.prediction.text() == "3"
            assert home.inside.parts.text().endswith("says yes.")
        elif step == "mistakes":
            count, changed = len(grid.table.matches), 0
            for place in range(count):
                click_tile(grid, place)
                differs = home.draw.answer.prediction.text() != "9"
                assert ("While held out" in home.draw.note.text()) is differs
                changed += home.draw.answer.prediction.text() == "4"
            assert f"the {count} fours" in LESSON and f"{changed} of them" in LESSON
        elif step == "compare":
            assert figures.held_out.text() in LESSON
        else:
            verdict = {"overfit": "Overfits", "underfit": "Underfits", "sweep": "The best"}
            stated = re.findall(r"([\d.]+)% and ([\d.]+)%", LESSON)[list(verdict).index(step)]
            shown = (figures.training.text()[:-1], figures.held_out.text()[:-1])
            assert list(map(float, shown)) == pytest.approx(list(map(float, stated)), abs=0.11)
            assert home.training.verdict.text().startswith(verdict[step])
    assert set(re.findall(r"\*\*(?:Model > )?([A-Z][^*]*)\*\*", LESSON)) <= seen
