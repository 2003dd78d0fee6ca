import re

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from ..gestures import SEVEN, click, draw, settle, type_into


def test_each_card_shows_its_own_classifiers_probability(window):
    cards = window.home.strip.cards
    assert [card.faces[0].percent for card in cards] == [None] * 10
    click(window, "Course: pixels")
    draw(window.home.draw.canvas, SEVEN)
    answer = window.workspace.sketch.chosen.answer
    assert [card.faces[0].percent for card in cards] == np.rint(100 * answer.probabilities).tolist()
    assert [n for n, card in enumerate(cards) if card.faces[0].colour != "muted"] == [answer.digit]


def test_a_card_opens_on_its_sum_its_scores_and_the_samples_that_fool_it(window, digits):
    home, model = window.home, window.workspace.state.model
    draw(home.draw.canvas, SEVEN)
    ink = home.draw.canvas.grab().toImage()
    click(window, "Is it a 4?")
    settle(window)
    z = window.workspace.sketch.chosen.answer.scores[4]
    start, ink_sum, total = map(
        float, re.findall(r"[-+]?[\d.]+", home.inside.sum.text().replace("−", "-").replace(" ", ""))
    )
    assert (start, start + ink_sum) == pytest.approx((model.theta[4, 0], total), abs=0.051)
    assert (total, home.inside.scores.marker.x) == pytest.approx((z, z), abs=0.16)
    assert home.draw.canvas.grab().toImage() != ink
    assert [counts.sum() for counts in home.inside.scores.plot.histogram[1:]] == [500, 4500]

    rightness = np.where(digits.labels == 4, 1, -1) * model.evaluation.scores[:, 4]
    assert home.samples.grid.table.matches[:20, 1].tolist() == rightness.argsort()[:20].tolist()
    click(window, "Weights")
    settle(window)
    assert "Stroke at" in home.inside.weights.plot.describe(0)
    QTest.keyClick(home.draw.canvas, Qt.Key.Key_Escape)
    assert (home.training.isVisible(), len(home.samples.grid.table.matches)) == (True, 5000)


def test_a_pinned_model_is_shown_beside_the_current_one(window):
    home, state = window.home, window.workspace.state
    draw(home.draw.canvas, SEVEN)
    click(window, "Pin this model, to compare")
    click(window, "Course: pixels")
    type_into(home.training.lam, "1000")
    settle(window)
    pinned, current = home.strip.cards[7].faces
    assert pinned.percent > 90 > current.percent
    assert None not in (pinned.portrait, current.portrait) and pinned.portrait != current.portrait
    assert home.draw.answer.rival.text().startswith("Pinned model:\n7, ")
    assert [each.text() for each in home.training.figures.pinned] == [
        "Pinned: 99.58%",
        "Pinned: 98.98%",
    ]
    click(window, "Where the two models disagree")
    differ = state.rival.evaluation.predictions != state.model.evaluation.predictions
    assert sorted(home.samples.grid.table.matches[:, 1]) == np.flatnonzero(differ).tolist()
    click(window, "Unpin")
    settle(window)
    assert (len(home.strip.cards[7].faces), len(home.samples.grid.table.matches)) == (1, 5000)
