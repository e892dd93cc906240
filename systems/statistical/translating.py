"""Translating with a finished system: a set in a step, or lines as they come."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from systems.kind import CANDIDATES, DERIVATIONS, Candidate, write_output
from systems.search.blocks import in_blocks
from systems.statistical.derivations import describe_derivation
from systems.statistical.model import Job, Model
from systems.statistical.rescoring import Lists, best_of, search_lists
from systems.statistical.settings import Decoding
from systems.statistical.weights import SystemWeights
from systems.step import Work
from systems.threads import Cores, Progress, cpu_seconds, silent


class Block(NamedTuple):
    job: Job
    lists: Lists
    seconds: float
    """The CPU time of the search."""


def translate_set(
    work: Work, folders: Mapping[str, Path], settings: Decoding, source: Sequence[str]
) -> None:
    model, weights = Model(folders, settings), SystemWeights.load(folders["weights"])
    number = settings.rescoring.candidates
    blocks = _blocks(model, weights, number, work.cores, source, work.progress)
    write_translations(work, model, weights, blocks)


def propose(
    model: Model, weights: SystemWeights, number: int, threads: Cores, lines: Sequence[str]
) -> list[list[Candidate]]:
    blocks = _blocks(model, weights, number, threads, lines, silent)
    return [each for block in blocks for _, each in _candidates(model, weights, number, block)]


def search_block(
    model: Model, weights: SystemWeights, number: int, threads: Cores, job: Job
) -> Block:
    started = cpu_seconds(threads)
    lists = search_lists(model, job, weights, number, threads)
    return Block(job, lists, cpu_seconds(threads) - started)


def write_translations(
    work: Work, model: Model, weights: SystemWeights, blocks: Iterable[Block]
) -> None:
    candidates, number, seconds = [], model.settings.rescoring.candidates, 0.0
    with (work.folder / DERIVATIONS).open("w", encoding="utf-8", newline="\n") as derivations:
        for block in blocks:
            seconds += block.seconds
            for best, each in _candidates(model, weights, number, block):
                candidates.append(each)
                derivation = describe_derivation(block.job, block.lists.translations, best)
                print(json.dumps(derivation, ensure_ascii=False), file=derivations)
    write_output(work.folder, (each[0].text for each in candidates))
    (work.folder / CANDIDATES).write_bytes(json.dumps(candidates, ensure_ascii=False).encode())
    work.facts["search_seconds"] = seconds


def _blocks(
    model: Model,
    weights: SystemWeights,
    number: int,
    threads: Cores,
    lines: Sequence[str],
    progress: Progress,
) -> Iterator[Block]:
    """Finding a block's rules counts as half of its work."""
    start = 0
    for block in in_blocks(lines, size=model.block_size):

        def report(done: int, total: int, start: int = start, size: int = len(block)) -> None:
            progress(start + size * done // (2 * total), len(lines))

        job = model.prepare(block, threads, report)
        yield search_block(model, weights, number, threads, job)
        start += len(block)


def _candidates(
    model: Model, weights: SystemWeights, number: int, block: Block
) -> Iterator[tuple[int, list[Candidate]]]:
    """For each segment, the index of its best translation, and the best as final text."""
    best = list(best_of(block.lists, weights, number))
    chosen = (index for indices, _ in best for index in indices.tolist())
    texts = iter(model.finish(block.job, block.lists.translations, chosen))
    for indices, probabilities in best:
        yield indices[0], [Candidate(next(texts), p) for p in probabilities.round(5).tolist()]
