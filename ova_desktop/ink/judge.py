"""Ask a classifier how much marks look like digits."""

from collections.abc import Sequence

import numpy as np

from ..core.classifier import Answer, Classifier
from .marks import Mark

SURE = 3.0  # a score from which a mark is plainly a digit
PATIENCE = 4000  # small marks, or fewer large ones; a sheet of 100 digits takes about 200


class Judge:
    """A classifier that has learnt to refuse non-digits, and its answers so far."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self._answers: dict[Mark, Answer] = {}
        self._effort = 0.0

    @property
    def is_exhausted(self) -> bool:
        """Whether the search should wind up. A page of print or a landscape would take minutes."""
        return self._effort > PATIENCE

    def answers(self, marks: Sequence[Mark]) -> list[Answer]:
        if new := [mark for mark in marks if mark not in self._answers]:
            answers = self._classifier.answers(np.array([mark.image for mark in new]))
            self._answers.update(zip(new, answers, strict=True))
            self._effort += sum(1 + mark.width * mark.height / 20_000 for mark in new)
        return [self._answers[mark] for mark in marks]

    def score(self, mark: Mark) -> float:
        """The best of its ten scores: below 0 when every classifier says no."""
        return float(self.answers([mark])[0].scores.max())

    def is_one(self, mark: Mark) -> bool:
        """Whether it reads as a 1, which proves little: so does nearly any lone stroke."""
        return self.answers([mark])[0].digit == 1

    def evidence(self, mark: Mark) -> float:
        """Its score, within a limit. The limit is lower for a 1."""
        return min(self.score(mark), SURE if self.is_one(mark) else 2 * SURE)
