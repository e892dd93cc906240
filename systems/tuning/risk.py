"""Minimum risk training (Smith and Eisner 2006): ascent on the score of the expected statistics.

The objective is smooth, so it tunes more features than MERT can, and more steadily.
"""

import numpy as np

from systems.arrays import Doubles, Floats, Longs
from systems.tuning.pool import Objective, Pool

STEPS = 16
SHARPNESS = 5.0
"""The standard deviation of a segment's scores, in nats of the distribution over its hypotheses."""
RIDGE = 0.3
"""Added to the variance of each feature, so that one that seldom varies moves slowly."""


def minimize_risk(pool: Pool, objective: Objective, weights: Doubles, reach: float) -> Doubles:
    """Gradient steps of a falling length, in coordinates where the features are uncorrelated.

    Together they change a segment's scores by at most `reach` times their standard deviation.
    """
    bounds = pool.bounds
    means = np.add.reduceat(pool.features, bounds[:-1]) / np.diff(bounds)[:, None].astype(
        np.float32
    )
    centred: Floats = np.subtract(pool.features, means[pool.segment])
    covariance = (centred.T @ centred).astype(np.float64) / len(centred)
    metric = covariance + RIDGE * np.eye(len(weights))
    velocity = np.zeros_like(weights)
    for step in range(STEPS):
        spread = np.sqrt(weights @ covariance @ weights)
        if spread == 0:
            break
        gradient = _gradient(pool, centred, bounds, objective, SHARPNESS / spread * weights)
        gradient -= covariance @ weights * (weights @ gradient) / spread**2
        velocity = 0.7 * velocity + np.linalg.solve(metric, gradient)
        if (speed := np.sqrt(velocity @ metric @ velocity)) > 0:
            weights = weights + 2 * reach / STEPS * (1 - step / STEPS) * spread * velocity / speed
    return weights


def _gradient(
    pool: Pool, features: Floats, bounds: Longs, objective: Objective, weights: Doubles
) -> Doubles:
    p = features @ weights.astype(np.float32)
    p -= np.maximum.reduceat(p, bounds[:-1])[pool.segment]
    np.exp(p.clip(min=-30), out=p)
    p /= np.add.reduceat(p, bounds[:-1])[pool.segment]
    totals = (p @ pool.statistics).astype(np.float64)
    nudges = np.diag(0.005 * np.abs(totals) + 1e-3)
    fewer = np.where(totals < 0, totals - nudges, (totals - nudges).clip(min=0))
    slopes = (objective(totals + nudges) - objective(fewer)) / nudges.diagonal()
    gains = p * (pool.statistics @ slopes.astype(np.float32))
    gains -= p * np.add.reduceat(gains, bounds[:-1])[pool.segment]
    return (gains @ features).astype(np.float64)
