import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ova_desktop import Dataset, Source, train
from ova_desktop.core.arrays import NO_DIGIT
from ova_desktop.ink import generated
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


def test_the_hardest_candidates_teach_more_than_as_many_at_random(some):
    pool = generated.candidates(some, per_digit=240)
    chosen = generated.hardest(pool, some, rounds=4, per_round=50)
    rows = np.random.default_rng(1).permutation(len(pool))[: len(chosen)]
    random = Dataset(pool.images[rows], pool.labels[rows], source=Source.GENERATED)
    unseen = generated.candidates(some, per_digit=60, seed=1)
    images, labels = unseen.images[:600], unseen.labels[:600]
    hard, easy = (
        np.sum(train(some, extra=[each]).predict(images) != labels) for each in (chosen, random)
    )
    assert (len(chosen), NO_DIGIT in chosen.labels) == (300, True)
    assert hard < easy


def test_the_bundled_samples_teach_styles_that_the_digits_lack_and_what_is_no_digit(digits, model):
    unseen, plain = generated.candidates(digits, per_digit=240, seed=1), train(digits)
    images, labels = unseen.images[:2400], unseen.labels[:2400]
    assert np.sum(model.predict(images) != labels) < np.sum(plain.predict(images) != labels) / 4
    others = unseen.images[unseen.labels == NO_DIGIT]
    refused, before = (np.mean(each.scores(others).max(axis=1) < 0) for each in (model, plain))
    assert refused > before + 0.1
