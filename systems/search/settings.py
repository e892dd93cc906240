"""The settings of the search."""

from typing import Annotated

from pydantic import Field

from systems.step import Settings

UNLIMITED = 4_000_000
"""More pops, hypotheses or options than this do not fit in a heap: each pop can queue three."""
MAX_WEIGHT = 1000
"""A heap's priorities are in fixed point, so a score must stay within millions."""


class SearchSettings(Settings):
    """How much of the search space is looked at."""

    pops: Annotated[int, Field(ge=0, le=UNLIMITED)] = 500
    """Cube pruning scores so many candidates for a stack or cell. 0 is plain beam search."""
    stack: Annotated[int, Field(ge=1, le=UNLIMITED)] = 100
    """So many hypotheses of a stack or cell survive."""
    threshold: Annotated[float, Field(ge=0.01, le=1e6)] = 16.0
    """How far below the best a hypothesis may be, in nats of the language model."""
    distortion_limit: Annotated[int, Field(ge=0, le=60)] = 8
    """The longest jump between phrases."""
    max_span: Annotated[int, Field(ge=1, le=60)] = 15
    """The most source words that a hierarchical rule covers."""
    recombination: bool = True
    """Merge hypotheses that no later score can tell apart."""
    future_cost: bool = True
    """Compare phrase hypotheses with an estimate for the words they have not translated."""


class ChartSettings(SearchSettings):
    """A chart has many more cells than a sentence has stacks, so each gets less."""

    pops: Annotated[int, Field(ge=0, le=UNLIMITED)] = 100
    """Cube pruning scores so many candidates for a cell. 0 is plain beam search."""
    threshold: Annotated[float, Field(ge=0.01, le=1e6)] = 9.0
    """How far below the best an item may be, in nats of the language model."""
