"""Cutting hypotheses into the fragments that they share with their references."""

import numpy as np

from metrics.jit import kernel, leaf
from metrics.occurrences import NOWHERE, empty_index, link, unlink
from metrics.references import Batch
from metrics.sentences import Integers, Sentences, Words


def fragment_lengths(batch: Batch) -> Words:
    """For each word of the hypotheses, the length of the fragment that starts there, or 0."""
    pairs = batch.pairs
    runs = np.zeros_like(batch.hypotheses.words)
    links = np.full_like(runs, NOWHERE)
    following = np.empty(pairs.reference_lengths.max(initial=0), np.int32)
    first = empty_index(pairs)
    _cut(batch.hypotheses, pairs.references, pairs.hypothesis, first, following, links, runs)
    return runs


@kernel
def _cut(
    hypotheses: Sentences,
    references: Sentences,
    owners: Integers,
    first: Words,
    following: Words,
    links: Words,
    runs: Words,
) -> None:
    for pair in range(len(owners)):
        start, end = hypotheses.offsets[owners[pair]], hypotheses.offsets[owners[pair] + 1]
        reference = references.words[references.offsets[pair] : references.offsets[pair + 1]]
        link(reference, first, following)
        # A word that this reference lacks keeps its link to an earlier one, as in CWMT's scorer.
        for place in range(start, end):
            word = hypotheses.words[place]
            if first[word] != NOWHERE:
                links[place] = first[word]
                first[word] = following[first[word]]
        unlink(reference, first)
        _note_runs(links[start:end], runs[start:end])
    covered = 0
    for place in range(len(runs)):
        if place < covered:
            runs[place] = 0
        else:
            covered = place + runs[place]


@leaf
def _note_runs(links: Words, runs: Words) -> None:
    """Raise each entry of `runs` to how far the links from there go on rising by one."""
    run = 0
    for place in range(len(links) - 1, -1, -1):
        if links[place] == NOWHERE:
            run = 0
        else:
            run = run + 1 if run and links[place + 1] == links[place] + 1 else 1
        if run > runs[place]:
            runs[place] = run
