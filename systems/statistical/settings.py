"""The settings of the statistical systems, a table for each stage."""

from typing import Annotated, Literal

from pydantic import Field

from systems.search.settings import SearchSettings
from systems.step import File, Settings

View = Literal["words", "stems", "characters", "characters-stems"]


class AlignmentSettings(Settings):
    """How words are aligned."""

    views: Annotated[tuple[View, ...], Field(min_length=1, max_length=8)] = (
        "words",
        "stems",
        "characters",
        "characters-stems",
    )
    """The corpus is aligned once in each of these forms, and rules are counted over all."""
    sweeps: Annotated[int, Field(ge=4, le=1000)] | None = None
    """The sampler's passes over the corpus. By default 50, falling to 7 for a large one."""
    file: File | None = None
    """Ready links in Pharaoh's format, a line for each pair of the corpora, in place of ours."""


class LmSettings(Settings):
    """The language models."""

    order: Annotated[int, Field(ge=1, le=9)] = 5
    """The longest n-gram."""
    monolingual: bool = True
    """Learn from the monolingual text too."""
    separate: bool = True
    """Give the parallel text a model of its own beside that of all the text."""
    classes: Annotated[int, Field(ge=0, le=1000)] = 100
    """Add a model over so many word classes. 0 adds none."""
    class_order: Annotated[int, Field(ge=1, le=9)] = 6
    """The longest n-gram of classes."""
    memory: Annotated[float, Field(gt=0, le=1e6)] | None = None
    """The gigabytes that a model may take before rare n-grams are pruned. By default, a quarter
    of the run's for the model of words, and a twelfth for each other one."""
    file: File | None = None
    """A ready ARPA file in place of our model of words."""


class RuleSettings(Settings):
    """Which rules are read off the corpus."""

    max_words: Annotated[int, Field(ge=1, le=12)] = 10
    """The most source words in a phrase."""
    max_symbols: Annotated[int, Field(ge=2, le=7)] = 5
    """The most words and gaps in a source side that has gaps."""
    max_span: Annotated[int, Field(ge=2, le=30)] = 12
    """The most source words that a rule with gaps is read from."""
    options: Annotated[int, Field(ge=1, le=200)] = 20
    """How many translations of a source side are kept."""
    sample: Annotated[int, Field(ge=1, le=10_000)] = 300
    """How many occurrences of a source side are read."""
    loose: Annotated[int, Field(ge=0, le=4)] = 2
    """How many unaligned words a target side may take in at each end."""
    smoothing: bool = True
    """Let a rare phrase's orientations lean on those of its source side."""
    deletion: bool = False
    """A source word that is seen unaligned may translate to nothing."""
    insertion: Annotated[int, Field(ge=0, le=20)] = 0
    """So many of the target words that are most often unaligned may follow any rule."""


class FeatureSettings(Settings):
    """Which features the model has. The language models and the options' features always count."""

    inverse_phrase: bool = True
    """p(f|e)."""
    direct_phrase: bool = True
    """p(e|f)."""
    lexical: bool = True
    """The lexical weights in both directions."""
    rule_count: bool = True
    """The numbers of rules and of glue rules."""
    word_count: bool = True
    """The number of target words."""
    distortion: bool = True
    """The source words jumped over. With weight w, each multiplies the probability by exp(-w)."""
    reordering: bool = True
    """Lexicalised reordering by neighbouring words."""
    block_reordering: bool = True
    """Hierarchical lexicalised reordering."""
    reliability: bool = True
    """How often and how consistently a rule was seen, its unaligned words, and its gaps."""
    without: tuple[str, ...] = ()
    """Single features of rules to leave out, by name."""


class TuningSettings(Settings):
    """How the weights are chosen on the dev set."""

    method: Literal["risk", "mert", "none"] = "risk"
    """Minimum `risk`, minimum error rate training, or `none`, which keeps the starting weights."""
    rounds: Annotated[int, Field(ge=1, le=50)] = 5
    """How often the dev set is decoded."""
    nbest: Annotated[int, Field(ge=2, le=2000)] = 100
    """How many translations of a segment each round adds."""
    seed: Annotated[int, Field(ge=0)] = 0
    """Varies the starting weights and MERT's directions."""


class RescoringSettings(Settings):
    """What is done with the n-best list of each segment."""

    neural: bool = True
    """Rank it anew with a neural model of the parallel text. Without tuning, this is left out."""
    epochs: Annotated[int, Field(ge=1, le=100)] = 6
    """How often that model's training goes through the text."""
    repeats: Annotated[int, Field(ge=0)] = 3_000_000
    """The most words that the epochs after the first add up to."""
    nbest: Annotated[int, Field(ge=1, le=2000)] = 200
    """The length of the list."""
    candidates: Annotated[int, Field(ge=1, le=100)] = 10
    """How many of the best translations a `combined` system is offered."""


class Decoding(Settings):
    """All that turns a trained system's folders into a decoder."""

    hierarchical: bool
    rules: RuleSettings
    search: SearchSettings
    rescoring: RescoringSettings
    models: tuple[str, ...]
    """The names of the language models, in the automaton's order."""
