import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ova_desktop import load_letterforms, train
from ova_desktop.ink import letterforms
from ova_desktop.ink.drawing import Drawing
from ova_desktop.ink.strokes import PEN, centre_of_mass, render, render_framed, segments

place = st.floats(0, 20)
point = st.tuples(place, place)
SEVEN = segments(np.array([(0.0, 0), (6, 0), (2, 10)]))


@given(point, point)
def test_ink_follows_the_distance_from_the_line_however_fast_the_stroke(start, end):
    along = np.linspace(start, end, 2000)
    centres = np.indices((20, 20))[::-1].reshape(2, -1).T + 0.5
    distance = np.linalg.norm(centres[:, None] - along, axis=2).min(axis=1).reshape(20, 20)
    assert render(np.array([[start, end]])) == pytest.approx(
        (PEN / 2 + 0.5 - distance).clip(0, 1), abs=0.15
    )


@given(st.floats(0.2, 2), point)
def test_framing_undoes_size_and_place(size, corner):
    image, framing = render_framed(SEVEN * size + corner)
    assert image == pytest.approx(render_framed(SEVEN)[0], abs=0.2)
    assert centre_of_mass(image) == pytest.approx([10, 10], abs=0.15)
    assert image == pytest.approx(render(framing.apply(SEVEN * size + corner)))


def test_the_eraser_cuts_only_what_it_passes_over():
    line = Drawing().with_line((2, 10.5), (18, 10.5))
    cut = line.erased_along((10, 0), (10, 20)).as_drawn[0]
    assert cut[10, 3:7].min() == cut[10, 13:17].min() == 1
    assert cut[10, 9:11].max() < 0.5
    assert line.erased_along((0, 0), (20, 0)) is line
    assert line.erased_along((0, 10), (20, 10)).is_blank


def test_a_sample_stays_exact_until_it_is_edited(few):
    drawing = Drawing(picture=few.images[5])
    assert drawing.framed[0] is drawing.picture
    assert centre_of_mass(drawing.with_line((1, 1), (1, 9)).framed[0]) == pytest.approx(
        [10, 10], abs=0.3
    )
    for y in range(21):
        drawing = drawing.erased_along((0, y), (20, y))
    assert drawing.is_blank


def test_the_bundled_letterforms_are_what_the_templates_give():
    stored, fresh = load_letterforms(), letterforms.generate()
    assert (stored.labels == fresh.labels).all()
    assert np.mean(np.abs(stored.images - fresh.images) < 0.01) > 0.999


def test_letterforms_teach_styles_that_the_digits_lack(digits, model):
    unseen = letterforms.generate(60, seed=1)
    without, with_them = (
        np.mean(m.predict(unseen.images) != unseen.labels) for m in (train(digits), model)
    )
    assert with_them < without / 3
