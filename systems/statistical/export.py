"""The step that writes a system's intermediate files in the usual text formats."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, islice
from pathlib import Path

import numpy as np

from systems.align.links import Links, format_links
from systems.arrays import Doubles, load_arrays
from systems.corpus import load_vocabulary
from systems.lm.arpa_writer import format_arpa
from systems.lm.ngrams import NGrams
from systems.rules.features import RULE_FEATURES
from systems.search.blocks import in_blocks
from systems.statistical.derivations import source_side, target_side
from systems.statistical.model import Job, Model
from systems.statistical.settings import Decoding
from systems.statistical.training import load_bitext
from systems.statistical.weights import WEIGHTS, SystemWeights, as_vector, feature_names
from systems.step import Work
from systems.text.duplicates import Seen, fingerprints
from systems.text.files import SOURCE, TARGET

_NBEST = 100
_BATCH = 10_000


def export_files(
    work: Work,
    folders: Mapping[str, Path],
    settings: Decoding,
    source: Sequence[str],
    parallel: Path,
    bitext: Path,
    alignments: Sequence[Path],
    word_model: Path,
) -> None:
    """The rules are those that apply to `source`, and the n-best lists are its translations."""

    def append(name: str, pieces: Iterable[str]) -> None:
        with (work.folder / name).open("a", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)

    for name in (SOURCE, TARGET):
        shutil.copyfile(parallel / name, work.folder / f"train.{name}")
    shutil.copyfile(folders["weights"] / WEIGHTS, work.folder / WEIGHTS)
    for number, alignment in enumerate(alignments, start=1):
        lines = format_links(load_arrays(Links, alignment), *load_bitext(bitext))
        append(f"train.links{number}.txt", (f"{line}\n" for line in lines))
    with (work.folder / "lm.arpa").open("wb") as arpa:
        arpa.writelines(format_arpa(load_arrays(NGrams, word_model), load_vocabulary(word_model)))
    model, stored = Model(folders, settings), SystemWeights.load(folders["weights"])
    weights = as_vector(stored.search, feature_names(settings.models))
    done, written = 0, Seen()
    for block in in_blocks(source, size=model.block_size):
        job = model.prepare(block, work.threads)
        append("input.txt", (" ".join(each.tokens) + "\n" for each in job.sources))
        append("rules.txt", _unseen(_rules(job), written))
        append("nbest.txt", _nbest(model, job, weights, work.threads, done))
        done += len(block)
        work.progress(done, len(source))


def _unseen(texts: Iterator[str], seen: Seen) -> Iterator[str]:
    while batch := list(islice(texts, _BATCH)):
        yield from compress(batch, seen.add(fingerprints(batch)))


def _rules(job: Job) -> Iterator[str]:
    """The lines of each source side together."""
    grammar = job.decoder.grammar
    tokens = [""] + [token for source in job.sources for token in (*source.tokens, "")]
    _, examples = np.unique(grammar.matches["pattern"], return_index=True)
    for match in grammar.matches[examples]:
        start, pattern = int(match["start"]), int(match["pattern"])
        source = source_side(tokens[start : start + int(match["length"])], match)
        rules = range(*grammar.rules.first[pattern : pattern + 2])
        yield "".join([_rule(job, source, rule) for rule in rules])


def _rule(job: Job, source: str, rule: int) -> str:
    """Source ||| target ||| the features that are not 0, with gaps as [1] and [2]."""
    values = zip(RULE_FEATURES, job.decoder.grammar.rules.features[rule].tolist(), strict=True)
    features = " ".join([f"{name}={value:.4g}" for name, value in values if value])
    return f"{source} ||| {target_side(job, rule)} ||| {features}\n"


def _nbest(model: Model, job: Job, weights: Doubles, threads: int, first: int) -> Iterator[str]:
    """Moses's format, with the features that have a weight. Segments count from `first`."""
    found, names = model.search(job, weights, _NBEST, threads), feature_names(model.settings.models)
    columns = np.flatnonzero(weights).tolist()
    for index, sentence in enumerate(found.sentence.tolist()):
        words = " ".join([job.vocabulary[word] for word in found.words[found.words_of(index)]])
        values = found.features[index].tolist()
        features = " ".join([f"{names[column]}= {values[column]:g}" for column in columns])
        yield f"{first + sentence} ||| {words} ||| {features} ||| {found.scores[index]:g}\n"
