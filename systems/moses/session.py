"""Decoding with a Moses model, and writing the results as Moses does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter, process_time

from systems.moses.model import MosesModel
from systems.search.decoder import beam_for
from systems.search.settings import SearchSettings
from systems.threads import Progress


@dataclass
class Session:
    """Numbers the sentences that it is given, and keeps count of the CPU time of their search."""

    model: MosesModel
    search: SearchSettings
    """What is not set comes from the model."""
    nbest: int | None
    threads: int
    progress: Progress
    sentences: int = 0
    words: int = 0
    seconds: float = 0.0
    wall: float = 0.0

    def __post_init__(self) -> None:
        """Load the kernels, so that this is not counted as search."""
        self.search = self.model.search.model_copy(
            update=self.search.model_dump(exclude_unset=True)
        )
        list(self.translate([[]]))
        self.sentences, self.seconds, self.wall = 0, 0.0, 0.0

    def translate(self, sentences: Sequence[Sequence[str]]) -> Iterator[str]:
        """A line for each sentence, or with `nbest` the lines of its n-best list."""
        model = self.model
        decoder, vocabulary, matching = model.decoder(sentences)
        ranked = decoder.rank(model.weights, model.table_limit)
        beam = beam_for(self.search, ranked, model.weights)
        cpu, wall = process_time(), perf_counter()
        found = decoder.search(ranked, beam, self.nbest or 1, self.threads, self.progress)
        self.seconds += matching + process_time() - cpu
        self.wall += matching + perf_counter() - wall
        for index, sentence in enumerate(found.sentence.tolist()):
            words = found.words[found.words_of(index)].tolist()
            line = " ".join([vocabulary[word] for word in words])
            if self.nbest:
                features, score = model.format_features(found.features[index]), found.scores[index]
                line = f"{self.sentences + sentence} ||| {line}  ||| {features} ||| {score:.7g}"
            yield f"{line}\n"
        self.sentences += len(sentences)
        self.words += sum(map(len, sentences))
