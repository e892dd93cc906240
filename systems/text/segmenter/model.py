"""A trained segmenter, and its folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from sgm import InputError
from systems.arrays import load_arrays, save_arrays
from systems.corpus import load_vocabulary, save_vocabulary
from systems.text.batches import in_batches
from systems.text.segmenter.jieba import jieba_opinion
from systems.text.segmenter.lattice import Lattice, build_lattice, fuse
from systems.text.segmenter.tagger import Tagger
from systems.text.segmenter.units import Units, encode, words
from systems.threads import in_threads

MANIFEST = "segmenter.json"
VERSION = 1
BATCH = 50_000
"""Characters that are segmented together."""


@dataclass(frozen=True)
class Segmenter:
    """Voices and their weights. Threads may share one."""

    weights: Mapping[str, float]
    taggers: Mapping[str, Tagger]
    """Of every voice but jieba."""
    vocabulary: Sequence[str]
    """The words of the segmented corpus, which tell the unseen ones in an evaluation."""

    def segment(self, lines: Sequence[str], threads: int = 1) -> list[list[str]]:
        """The words of each line, whatever its neighbours. Only white space is lost."""
        batches = list(in_batches(lines, len, BATCH))
        if len(batches) == 1:
            return self._segment(lines)
        return [line for batch in in_threads(self._segment, batches, threads) for line in batch]

    def alone(self, voice: str) -> Self:
        """The segmenter with only one of its voices."""
        if voice not in self.weights:
            raise InputError(f"there is no voice {voice!r}; choose {', '.join(self.weights)}")
        return replace(self, weights={voice: 1.0})

    def lattice(self, units: Units, voices: Sequence[str]) -> Lattice:
        return build_lattice(
            [
                jieba_opinion(units) if voice == "jieba" else self.taggers[voice].opinion(units)
                for voice in voices
            ]
        )

    def _segment(self, lines: Sequence[str]) -> list[list[str]]:
        units = encode(lines)
        heard = {voice: weight for voice, weight in self.weights.items() if weight > 0}
        return words(units, fuse(self.lattice(units, list(heard)), list(heard.values())))

    def save(self, folder: Path) -> None:
        """The manifest is written last, so a folder that was left half written is refused."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).write_bytes(b"")
        save_vocabulary(self.vocabulary, folder)
        for voice, tagger in self.taggers.items():
            save_arrays(tagger, folder / voice)
        manifest = {"version": VERSION, "weights": self.weights}
        (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode())

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["version"] != VERSION:
                raise ValueError(f"its format is version {manifest['version']}, not {VERSION}")
            weights = {voice: float(weight) for voice, weight in dict(manifest["weights"]).items()}
            if not any(weight > 0 for weight in weights.values()):
                raise ValueError("no voice has a positive weight")
            taggers = {
                voice: load_arrays(Tagger, folder / voice) for voice in weights if voice != "jieba"
            }
            return cls(weights, taggers, load_vocabulary(folder))
        except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
            message = f"not a usable segmenter ({error}); make one with `campaign segment train`"
            raise InputError(message, folder) from None
