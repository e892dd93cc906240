"""The errors that scoring raises."""


class MetricError(ValueError):
    """Text or settings that cannot be scored. The message gives the cause and the cure."""


class TooLongError(MetricError):
    """A segment that one metric cannot finish in reasonable time. Other metrics still can."""

    def __init__(self, metric: str, segment: int, excess: str):
        super().__init__(
            f"{metric} is refused: segment number {segment + 1} has {excess}. "
            "Split it into sentences, or use the other metrics"
        )
