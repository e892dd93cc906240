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
_MOMENTUM = 0.7


def minimize_risk(pool: Pool, objective: Objective, weights: Doubles, reach: float) -> Doubles:
    """Gradient steps of a falling length, in coordinates where the features are uncorrelated.

    Together they change a segment's scores by at most `reach` times their standard deviation.
    """
    bounds = pool.bounds
    sizes = np.diff(bounds).astype(np.float32)
    means = np.add.reduceat(pool.features, bounds[:-1]) / sizes[:, None]
    centred: Floats = np.subtract(pool.features, means[pool.segment])
    covariance = (centred.T @ centred).astype(np.float64) / len(centred)
    geometry = covariance + RIDGE * np.eye(len(weights))
    velocity = np.zeros_like(weights)
    for step in range(STEPS):
        spread = np.sqrt(weights @ covariance @ weights)
        if spread == 0:
            break
        gradient = _gradient(pool, centred, bounds, objective, SHARPNESS / spread * weights)
        # Scaling the weights changes no choice, so that part of the gradient is taken out.
        gradient -= covariance @ weights * (weights @ gradient) / spread**2
        velocity = _MOMENTUM * velocity + np.linalg.solve(geometry, gradient)
        if (speed := np.sqrt(velocity @ geometry @ velocity)) > 0:
            weights = weights + 2 * reach / STEPS * (1 - step / STEPS) * spread * velocity / speed
    return weights


def _gradient(
    pool: Pool, features: Floats, bounds: Longs, objective: Objective, weights: Doubles
) -> Doubles:
    """Of the objective of the expected statistics, by the chain rule through the softmax."""
    posterior = features @ weights.astype(np.float32)
    posterior -= np.maximum.reduceat(posterior, bounds[:-1])[pool.segment]
    np.exp(posterior.clip(min=-30), out=posterior)
    posterior /= np.add.reduceat(posterior, bounds[:-1])[pool.segment]
    slopes = _slopes(objective, (posterior @ pool.statistics).astype(np.float64))
    gains = posterior * (pool.statistics @ slopes.astype(np.float32))
    gains -= posterior * np.add.reduceat(gains, bounds[:-1])[pool.segment]
    return (gains @ features).astype(np.float64)


def _slopes(objective: Objective, totals: Doubles) -> Doubles:
    """In each statistic, up to a factor. They are differences, so a metric needs no derivative."""
    nudges = np.diag(0.005 * np.abs(totals) + 1e-3)
    fewer = np.where(totals < 0, totals - nudges, (totals - nudges).clip(min=0))
    return np.asarray((objective(totals + nudges) - objective(fewer)) / nudges.diagonal())
