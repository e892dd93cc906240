"""A dev set that is ready to be decoded again and again, and the metric's view of the results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from metrics import Protocol
from systems.arrays import Floats, Ints, Longs, between, offsets_of, parked
from systems.corpus import RESERVED
from systems.kind import Development
from systems.search.blocks import in_blocks
from systems.search.translations import Translations, join_translations
from systems.statistical.model import Job, Model
from systems.step import Work
from systems.text.source import PLACEHOLDERS
from systems.tuning.judge import Judge
from systems.tuning.rounds import Hypotheses


class DevSet:
    """If it has several blocks, their rules wait in files, as memory may hold only one's."""

    def __init__(self, model: Model, dev: Development, work: Work):
        blocks = list(in_blocks(dev.source, size=model.block_size))
        if len(blocks) == 1:
            self.jobs = [model.prepare(dev.source, work.cores)]
        else:
            self.jobs = [_park(model.prepare(each, work.cores), work.scratch) for each in blocks]
        numbers: dict[tuple[str, ...], int] = defaultdict(count().__next__)
        self._units = [_Units(job, numbers) for job in self.jobs]
        self.judge = Judge(
            Protocol(dev.protocol, dev.language),
            dev.metric,
            list(numbers),
            [[model.text.target_tokens(each) for each in segment] for segment in dev.references],
        )

    def hypotheses(self, translations: Sequence[Translations]) -> Hypotheses:
        """From the translations of each job."""
        starts = offsets_of(len(job.sources) for job in self.jobs)[:-1].tolist()
        joined = join_translations(
            [
                found._replace(sentence=found.sentence + start, words=units.of(found))
                for found, start, units in zip(translations, starts, self._units, strict=True)
            ]
        )
        return Hypotheses(joined.sentence, joined.features, partial(self._statistics, joined))

    def _statistics(self, found: Translations, chosen: Longs) -> Floats:
        starts, ends = found.offsets[chosen], found.offsets[chosen + 1]
        units = found.words[between(starts, ends)]
        return self.judge.statistics(units, offsets_of(ends - starts), found.sentence[chosen])


class _Units:
    """The judge's numbers for a job's target words, and for what its placeholders stand for."""

    def __init__(self, job: Job, numbers: dict[tuple[str, ...], int]):
        self._by_id = np.empty(max(job.vocabulary) + 1, np.int32)
        self._by_id[list(job.vocabulary)] = [numbers[word,] for word in job.vocabulary.values()]
        fills = [()] + [fill for source in job.sources for fill in (*source.fills, ())]
        self._by_position = np.array([numbers[fill] for fill in fills], np.int32)

    def of(self, found: Translations) -> Ints:
        units = self._by_id[found.words]
        filled = found.words < len(RESERVED) + len(PLACEHOLDERS)
        units[filled] = self._by_position[found.links[filled]]
        return units


def _park(job: Job, folder: Path | None) -> Job:
    grammar, scored = parked(job.decoder.grammar, folder), parked(job.decoder.scored, folder)
    return replace(job, decoder=replace(job.decoder, grammar=grammar, scored=scored))
