"""The finished text model: raw source text to tokens, and target tokens to final text."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import rjieba

from systems.text.source import Source


def tokenize(line: str, language: str) -> list[str]:
    words = " ".join(rjieba.cut(line)) if language == "zh" else line
    return re.findall(r"'\w+|\w+|\S", words.lower().replace("’", "'"))


@dataclass
class TextModel:
    source_language: str
    target_language: str

    @classmethod
    def load(cls, folder: Path) -> "TextModel":
        return cls(*json.loads((folder / "model.json").read_bytes()))

    def prepare(self, line: str) -> Source:
        tokens = tokenize(line, self.source_language)
        fallbacks = [(token,) if token.isascii() else () for token in tokens]
        return Source(tokens, [], [() for _ in tokens], fallbacks)

    def target_tokens(self, line: str) -> list[str]:
        return tokenize(line, self.target_language)

    def finish(self, source: Source, words: list[str], links: list[int]) -> str:
        text = re.sub(r" (?=[',.?!])", "", " ".join(words))
        return text.replace(" ", "") if self.target_language == "zh" else text.capitalize()
