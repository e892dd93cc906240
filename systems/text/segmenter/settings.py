"""The segmenter's table in a campaign file."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from systems.step import File, Settings

Voice = Literal["plain", "ngram", "aligned", "jieba"]
VOICES: tuple[Voice, ...] = get_args(Voice)


class SegmenterSettings(Settings):
    """How the adaptive segmenter is trained."""

    voices: Annotated[tuple[Voice, ...], Field(min_length=1)] = VOICES
    """The segmenters to fuse: the `plain` CRF, the CRF with `ngram` statistics of raw text,
    the CRF guided by the `aligned` bitext, and the off-the-shelf `jieba`."""
    weights: tuple[Annotated[float, Field(gt=0, allow_inf_nan=False)], ...] | None = None
    """A weight for each voice. By default they are tuned."""
    dev: File | None = None
    """Segmented text of the domain, to tune the weights on. By default, the last fiftieth of each
    segmented file is held out for that."""
    epochs: Annotated[int, Field(ge=1)] = 6
    """Passes of each CRF over its training text."""
    sample: Annotated[int, Field(ge=1)] = 5_000_000
    """At most this many characters are taken, evenly, from the raw text and the bitext."""

    @model_validator(mode="after")
    def _voices_match_weights(self) -> Self:
        if len(set(self.voices)) < len(self.voices):
            raise ValueError("name each voice once")
        if self.weights is not None and len(self.weights) != len(self.voices):
            raise ValueError(f"give one weight for each voice: {', '.join(self.voices)}")
        return self
