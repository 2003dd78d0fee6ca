import numpy as np
import pytest

from ova_desktop.ink.letterforms import forms, write
from ova_desktop.ink.numbers import split
from ova_desktop.ink.strokes import segments

DIGIT_FORMS = [form for form in forms() if form.digit >= 0]


def path_of(strokes):
    return np.concatenate([segments(np.array(stroke, float) / 15) for stroke in strokes])


def test_a_digit_in_several_strokes_is_not_split(model):
    rng = np.random.default_rng(0)
    written = [write(form, rng) for form in DIGIT_FORMS * 12 if len(form.strokes) > 1]
    assert len(written) > 200
    assert [n for n, strokes in enumerate(written) if len(split(path_of(strokes), model)) > 1] == []


@pytest.mark.parametrize(
    "strokes",
    [
        [[(10, 0), (0, 60), (45, 60)], [(52, 0), (52, 100)]],
        [[(10, 0), (5, 45), (45, 50), (48, 90), (0, 95)], [(50, 0), (85, -3)]],
        [[(0, 40), (25, 5)], [(32, 0), (32, 100)]],
    ],
    ids=["a 4 that does not touch", "a 5 with a flying bar", "a 1 with a loose flag"],
)
def test_nor_is_one_whose_strokes_stand_apart(model, strokes):
    assert len(split(path_of(strokes), model)) == 1


@pytest.mark.parametrize("length", [2, 3, 5])
def test_digits_side_by_side_are_cut_apart_in_whatever_order_they_were_drawn(model, length):
    rng, right = np.random.default_rng(length), 0
    for _ in range(50):
        digits, left = [], 0
        for pick in rng.integers(len(DIGIT_FORMS), size=length):
            strokes = write(DIGIT_FORMS[pick], rng)
            points = np.concatenate(strokes)
            scale = rng.uniform(90, 110) / np.ptp(points[:, 1])
            digits.append([(each - points.min(axis=0)) * scale + (left, 0) for each in strokes])
            left = np.concatenate(digits[-1])[:, 0].max() + rng.uniform(1, 40)
        found = split(path_of([each for digit in digits[::-1] for each in digit]), model)
        right += list(map(len, found)) == [len(path_of(digit)) for digit in digits]
    assert right >= 47
