"""Minimum error rate training (Och 2003): exact line searches through the weights."""

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Doubles, Floats, Longs
from systems.tuning.pool import Objective, Pool

_SWEEPS = 3
_REACH = 0.25
"""The longest step, as a share of the weights' length. Far from the weights that made it, the pool
says little about what the decoder will do."""
_SMOOTHING = 0.002
"""A step is judged by the mean score within this share of the weights' length."""


def mert(
    pool: Pool, objective: Objective, weights: Doubles, random: np.random.Generator
) -> Doubles:
    """Search along each feature, and along as many random directions (Cer et al. 2008)."""
    varying = np.ptp(pool.features, axis=0) > 0
    axes = np.eye(len(weights))[varying]
    for _ in range(_SWEEPS):
        directions = np.vstack([axes, random.standard_normal(axes.shape) * varying])
        for direction in random.permutation(directions):
            weights = line_search(pool, objective, weights, direction)
    return weights


def line_search(pool: Pool, objective: Objective, weights: Doubles, direction: Doubles) -> Doubles:
    """The best weights on a line through `weights`. There, each hypothesis scores as a line."""
    direction = direction * np.linalg.norm(weights) / np.linalg.norm(direction)
    offsets, slopes = (pool.features @ each.astype(np.float32) for each in (weights, direction))
    steps, totals = plateaus(pool, offsets, slopes, _REACH)
    return np.asarray(weights + _best_step(steps, objective(totals)) * direction)


def _best_step(steps: Doubles, scores: Doubles) -> float:
    """Of 0 and the middles of the plateaus, the one with the best mean score around it."""
    area = np.append(0, np.cumsum(scores * np.diff(steps)))
    farthest = _REACH - _SMOOTHING
    centres = np.append(0, (steps[1:] + steps[:-1]) / 2).clip(-farthest, farthest)
    below, above = (np.interp(centres + side, steps, area) for side in (-_SMOOTHING, _SMOOTHING))
    around = above - below
    return float(centres[np.argmax(around > around.max() - 1e-12)])


def plateaus(pool: Pool, offsets: Floats, slopes: Floats, reach: float) -> tuple[Doubles, Doubles]:
    """The steps from `-reach` to `reach` at which a choice changes, and the totals between them."""
    steps, winners = np.empty(len(offsets)), np.empty(len(offsets), np.int64)
    count = _upper_envelopes(offsets, slopes, pool.bounds, reach, steps, winners)
    steps, chosen = steps[:count], pool.statistics[winners[:count]].astype(np.float64)
    first = steps == -np.inf
    order = np.argsort(steps[~first], kind="stable")
    changes = np.diff(chosen, axis=0, prepend=0)[~first][order]
    totals = np.cumsum(np.vstack([chosen[first].sum(axis=0), changes]), axis=0)
    return np.concatenate([[-reach], steps[~first][order], [reach]]), totals


@kernel
def _upper_envelopes(
    offsets: Floats, slopes: Floats, bounds: Longs, reach: float, steps: Doubles, winners: Longs
) -> int:
    """For each segment, its best line at the far left, and where each later one takes over."""
    count = 0
    for segment in range(len(bounds) - 1):
        lines = range(bounds[segment], bounds[segment + 1])
        winner, step = bounds[segment], -np.inf
        for line in lines:
            if offsets[line] - reach * slopes[line] > offsets[winner] - reach * slopes[winner]:
                winner = line
        while step < reach:
            steps[count], winners[count] = step, winner
            count += 1
            winner, crossing = _overtaker(offsets, slopes, lines, winner, reach)
            step = max(crossing, step, -reach)
    return count


@inline
def _overtaker(
    offsets: Floats, slopes: Floats, lines: range, leader: int, reach: float
) -> tuple[int, float]:
    """The first steeper line to cross `leader`, and where."""
    first, step = leader, reach
    for line in lines:
        behind = float(offsets[leader]) - offsets[line]
        faster = float(slopes[line]) - slopes[leader]
        if (faster > 0) & (behind < step * faster):
            first, step = line, behind / faster
    return first, step
