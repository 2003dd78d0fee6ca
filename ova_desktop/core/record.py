"""The record of one training: what went in, and what came out."""

from dataclasses import dataclass

from .arrays import Matrix
from .dataset import Dataset, Fingerprint, Source
from .evaluation import Evaluation
from .one_vs_all import Fit
from .settings import Settings


@dataclass(frozen=True, eq=False)
class Record:
    fit: Fit
    settings: Settings
    trained_on: tuple[Fingerprint, ...]
    training_accuracy: float  # on the real samples that it was trained on
    seen: Matrix | None  # those samples' signatures, if they were recorded
    evaluation: Evaluation | None = None  # held-out results for those samples, once known

    @property
    def real_samples(self) -> int:
        return sum(part.size for part in self.trained_on if part.source is not Source.GENERATED)

    def held_out_scores(self, data: Dataset) -> Matrix | None:
        """Scores for `data` from the folds that did not see it, if it was cross-validated."""
        start = 0
        for part in self.trained_on:
            if self.evaluation is not None and part.source is not Source.GENERATED:
                if part == data.fingerprint:
                    return self.evaluation.scores[start : start + part.size]
                start += part.size
        return None
