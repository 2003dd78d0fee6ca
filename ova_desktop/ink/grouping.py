"""Turn marks into digits: join the pieces of one, and cut apart those that touch."""

from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from ..core.arrays import Vector
from .judge import SURE, Judge
from .marks import Mark, usual

REACH = 0.45  # the widest gap within one digit, as a share of its size


def joined(pieces: list[Mark], judge: Judge) -> list[Mark]:
    """Join neighbours, the nearest first, wherever they make a better digit together."""
    height = usual(pieces, lambda piece: max(piece.height, 0.6 * piece.width))
    owners = list(pieces)
    pairs = _neighbours(pieces, height)
    refused = set()
    for gap, i, j in 2 * pairs:  # a piece that was refused may suit a digit that has since grown
        a, b = owners[i], owners[j]
        if a is b or (a, b) in refused or judge.is_exhausted:
            continue
        both = a + b
        if _belong_together(a, b, both, gap, height, judge):
            owners = [both if owner is a or owner is b else owner for owner in owners]
        else:
            refused.add((a, b))
    return list(dict.fromkeys(owners))


def _neighbours(pieces: list[Mark], height: float) -> list[tuple[float, int, int]]:
    """The gap between each two pieces that are within reach, and their indices; nearest first."""
    boxes = np.array([piece.box for piece in pieces])
    points = [np.c_[piece.x, piece.y][:: len(piece.x) // 300 + 1] for piece in pieces]
    pairs = []
    for i, piece in enumerate(pieces):
        reach = REACH * max(piece.size, height)
        apart = np.maximum(boxes[:, :2] - piece.box[2:], piece.box[:2] - boxes[:, 2:]).max(axis=1)
        near = [j for j in np.flatnonzero(apart < reach) if (pieces[j].size, j) < (piece.size, i)]
        if near:
            tree = KDTree(points[i])
            pairs += [(float(tree.query(points[j])[0].min()) - 1, i, int(j)) for j in near]
    return sorted(pairs)


def _belong_together(a: Mark, b: Mark, both: Mark, gap: float, height: float, judge: Judge) -> bool:
    size = max(a.size, b.size, height)
    small, large = sorted((a, b), key=lambda mark: mark.size)
    gap /= size
    if gap > REACH or both.size > 2.6 * size:
        return False
    if small.size < 0.25 * size:  # a crumb, which is too small to be judged alone
        if large.size < 0.5 * size:
            return gap < 0.1
        return gap < 0.25 and judge.score(both) > judge.score(large) + 25 * (gap - 0.13)

    def credit(part: Mark) -> float:
        """The evidence that it is a digit by itself, less a penalty for being short."""
        shortfall = max(0, 0.7 - part.height / max(a.height, b.height, height))
        return judge.evidence(part) - 20 * shortfall

    worse, better = sorted((credit(a), credit(b)))
    shared_columns = (a.width + b.width - both.width) / min(a.width, b.width)
    shared_rows = (a.height + b.height - both.height) / min(a.height, b.height)
    is_within = min(shared_columns, shared_rows) > 0.9 and both.width < 1.2 * both.height
    if is_within and judge.evidence(small) <= SURE:
        return True
    if better < 0 and shared_columns > 0 and both.width < 1.5 * both.height:
        return True  # neither is a digit, so they make one doubtful mark
    if worse < 0:
        return judge.score(both) > max(worse, min(better, 0) - 2) + 10 * (gap - 0.1)
    return judge.evidence(both) > worse + 15 * (gap - 0.08)


def separated(mark: Mark, judge: Judge, in_company: bool) -> list[Mark]:
    """The digits that touch in a mark, or else the mark itself.

    Letters and scribbles can often be cut into passable digits, so a mark that is not `in_company`
    with digits must fall into clear ones, of which none is a mere 1.
    """
    shape = mark.width / mark.height
    is_one_digit = judge.score(mark) > (SURE if shape > 1.3 else 0)
    if is_one_digit or judge.is_exhausted or mark.slimness < 25:
        return [mark]
    if not (0.8 if in_company else 1.0) < shape < 8:
        return [mark]
    may_be_a_letter = not in_company and shape < 2
    needed = max(0, judge.score(mark) + 2, SURE if may_be_a_letter and shape < 1.4 else 0)
    best = [mark]
    for slant in (0.0, 0.3):
        across = mark.x + slant * mark.y
        score, parts = _best_cuts(mark, (across - across.min()).astype(int), judge)
        if may_be_a_letter and any(map(judge.is_one, parts)):
            continue
        if len(parts) > 1 and score > needed:
            best, needed = parts, score
    return best


def _best_cuts(mark: Mark, column: Vector, judge: Judge) -> tuple[float, list[Mark]]:
    """The cuts, at columns with little ink, whose worst part is best: its score, and the parts."""
    ink, step = np.bincount(column), max(2, mark.height // 6)
    shared = mark.pen / 2  # where digits touch, the ink belongs to both
    starts = range(step, len(ink) - step, step)
    cuts = [0, *(start + int(ink[start : start + step].argmin()) for start in starts), len(ink)]
    best: dict[int, tuple[float, list[Mark]]] = {0: (np.inf, [])}  # for the ink left of each cut
    for left, right in combinations(cuts, 2):
        if left not in best or not 0.15 < (right - left) / mark.height < 1.15:
            continue
        part = mark.part((column >= left - shared) & (column < right + shared))
        if len(part.ink):
            part = part.part(part.shares() > 0.15)  # without the tips of its neighbours
        if len(np.unique(part.y)) > 0.65 * mark.height:
            score = min(best[left][0], judge.evidence(part) - judge.is_one(part))
            if score > best.get(right, (0, []))[0]:
                best[right] = score, [*best[left][1], part]
    return best.get(len(ink), (0, [mark]))
