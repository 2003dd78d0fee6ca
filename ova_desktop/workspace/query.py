"""Which samples the grid shows, and in what order."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

import numpy as np

from ..core.arrays import Matrix, Vector
from ..core.dataset import Dataset
from .predictions import Scoring
from .shelves import Shelf
from .state import State

SHELVES = tuple(Shelf)
NEAR_MISSES = 60  # a classifier that few samples fool shows this many, with those that nearly do


class Order(StrEnum):
    RANDOM = "random"
    INDEX = "index"
    UNSURE = "unsure"
    SUSPECT = "suspect"


@dataclass(frozen=True)
class Query:
    shelves: tuple[Shelf, ...] = (Shelf.DATA,)
    label: int | None = None
    predicted: int | None = None
    mistakes: bool = False
    disagreements: bool = False  # between the current and the pinned model
    order: Order = Order.RANDOM
    seed: int = 0

    def run(self, state: State, scoring: Scoring, held: Vector | None = None) -> Matrix:
        """One row for each match: its shelf's place in `SHELVES`, and its index there.

        While a classifier is inspected, the matches are the samples that fool it most.
        With `held`, they are the samples with those identities, in that order.
        """
        matches, keys = [], []
        for shelf in self.shelves:
            data = state.samples[shelf]
            if held is not None:
                known, places = np.unique(held, return_index=True)
                at = np.searchsorted(known, data.identities).clip(max=len(known) - 1)
                keep, key = known[at] == data.identities, places[at]
            elif state.inspected is None:
                keep, key = self._kept(data, scoring), self._keys(data, scoring)
            else:
                key = _rightness(data, scoring, state.inspected)
                keep = np.isfinite(key)
            rows = np.flatnonzero(keep)
            matches.append(np.column_stack([np.full(len(rows), SHELVES.index(shelf)), rows]))
            keys.append(key[rows])
        key = np.concatenate(keys)
        count = (
            None
            if state.inspected is None or held is not None
            else max(NEAR_MISSES, np.sum(key < 0))
        )
        return np.concatenate(matches)[key.argsort(kind="stable")[:count]]

    def _kept(self, data: Dataset, scoring: Scoring) -> Vector:
        ours, theirs, unknown = (
            scoring.latest(data),
            scoring.rival(data),
            np.full(len(data), np.nan),
        )
        labels = unknown if data.labels is None else data.labels
        predicted = ours.digits if ours else unknown
        keep = np.ones(len(data), bool)
        if self.label is not None:
            keep &= labels == self.label
        if self.predicted is not None:
            keep &= predicted == self.predicted
        if self.mistakes:
            keep &= ours.mistaken if ours else False
        if self.disagreements:
            keep &= ours.digits != theirs.digits if ours and theirs else False
        return keep

    def _keys(self, data: Dataset, scoring: Scoring) -> Vector:
        if self.order is Order.RANDOM:
            # By image, so that leaving one out does not reshuffle the others.
            return (data.identities * np.uint64(Random(self.seed).getrandbits(64) | 1)).astype(
                float
            )
        predictions = scoring.latest(data)
        if predictions is None or self.order is Order.INDEX:
            return np.zeros(len(data))
        return predictions.confidence if self.order is Order.UNSURE else -predictions.suspicion


def _rightness(data: Dataset, scoring: Scoring, digit: int) -> Vector:
    """One classifier's scores, with the sign turned so that its mistakes are negative."""
    predictions = scoring.latest(data)
    z = predictions.scores_for(digit) if predictions else None
    return np.full(len(data), np.nan) if z is None else np.where(data.labels == digit, z, -z)
