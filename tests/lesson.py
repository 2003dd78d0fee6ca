"""The steps of docs/lesson.md, for the test that checks it and the script that illustrates it."""

from .gestures import THREE, click, click_point, draw, settle, type_into


def follow(window):
    """Yields a name after each step."""
    training = window.home.training
    click(window, "The course’s exact set-up")
    draw(window.home.draw.canvas, THREE)
    click(window, "Is it a 3?")
    settle(window)
    yield "inside"
    click(window, "Close")
    click(window, "Clear")
    for lam, name in (("0.001", "overfit"), ("1000", "underfit")):
        type_into(training.lam, lam)
        settle(window)
        yield name
    click(window, "Use the best λ")
    settle(window)
    yield "sweep"
    click(window, "Confusion")
    click_point(training.views.confusion, 49)
    settle(window)
    yield "mistakes"
    click(window, "Pin")
    click(window, "Best: strokes")
    settle(window)
    click(window, "Back to all of the data set")
    click(window, "Where the two models disagree")
    yield "compare"
