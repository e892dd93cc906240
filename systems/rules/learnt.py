"""The rules that a corpus has for some sentences."""

from functools import partial

import numpy as np

from systems.arrays import Ints, Records, offsets_of
from systems.corpus import BOUNDARY, Corpus
from systems.rules.counts import Counts
from systems.rules.extraction import extract
from systems.rules.features import rule_features
from systems.rules.grammar import EDGES, MATCH, Rules, join_rules
from systems.rules.index import Index
from systems.rules.matching import Limits, collect_skeletons
from systems.rules.occurrences import longest_phrases
from systems.rules.reordering import orientation_logps
from systems.rules.tallies import MAX_TARGET, PATTERN, TALLY, Recipe
from systems.threads import Cores, Progress, batches, in_threads, silent

_BATCH = 2000


def learn_rules(
    index: Index,
    text: Corpus,
    limits: Limits,
    recipe: Recipe,
    smooth: bool,
    threads: Cores = 1,
    progress: Progress = silent,
) -> tuple[Rules, Records]:
    """The rules, and where their skeletons occur in `text`, which has the corpus's word ids.

    A sentence's rules do not depend on the sentences beside it.
    """
    longest = np.minimum(longest_phrases(index.source, text.words), recipe.words)
    found, count = collect_skeletons(text, longest, limits)
    examples = np.zeros(count, MATCH)
    examples[found["pattern"] // EDGES] = found
    parts = [examples[start:end] for start, end in batches(count, _BATCH)]
    learn = partial(_learn_batch, index, recipe, smooth, text.words)
    return join_rules(list(in_threads(learn, parts, threads, progress))), found


def _learn_batch(
    index: Index, recipe: Recipe, smooth: bool, text: Ints, skeletons: Records
) -> Rules:
    patterns = np.zeros(EDGES * len(skeletons), PATTERN)
    tallies = np.empty(len(patterns) * recipe.options, TALLY)
    tallies = tallies[: extract(index, recipe, text, skeletons, patterns, tallies)]
    sides, alignments = patterns[tallies["pattern"]], index.source.tokens.shape[1]
    places, sentences = skeletons[tallies["pattern"] // EDGES], index.source.first[BOUNDARY + 1]
    used = np.arange(MAX_TARGET) < tallies["size"][:, None]
    reordering = np.empty((len(tallies), 0), np.float32)
    if recipe.gaps == 0:
        reordering = orientation_logps(tallies, sides, alignments, smooth)
    return Rules(
        offsets_of(np.bincount(tallies["pattern"], minlength=len(patterns))),
        offsets_of(tallies["size"]),
        tallies["words"][used],
        tallies["links"][used],
        rule_features(Counts(tallies, sides, places, alignments, sentences)),
        reordering,
    )
