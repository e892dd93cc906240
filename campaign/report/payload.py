"""The data from which the page's scripts draw any two systems side by side."""

import base64
import gzip
import json
from typing import Any

import numpy as np

from campaign.report.parts import divisions
from campaign.report.standings import Standings
from campaign.tables.model import printable
from metrics import Metric, Result
from metrics.catalog.bleu import Bleu
from metrics.sentences import Floats

Json = dict[str, Any]

DIGITS = 6


def pack(value: object) -> str:
    """JSON, gzipped and in base 64: small enough to mail, and with no character of markup."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


def payload(standings: Standings) -> Json:
    """Systems are in the order of their places."""
    comparison = standings.comparison
    return {
        "unit": "character" if comparison.protocol.by_character else "word",
        "language": comparison.protocol.language or "",
        "sourceLanguage": comparison.test_set.source_language or "",
        "systems": [
            {"name": printable(each.name), "derived": bool(each.derivations)}
            for each in standings.entrants
        ],
        "metrics": [_metric(standings, metric) for metric in standings.metrics],
        "segments": _segments(standings),
        "breakdowns": [
            {
                "title": title,
                "note": note,
                "parts": [{"name": name, "size": len(part)} for name, part in parts.items()],
                "scores": [
                    _part_scores(_results(standings, metric), list(parts.values()))
                    for metric in standings.metrics
                ],
            }
            for title, parts, note in divisions(comparison.test_set, comparison.protocol)
        ],
    }


def _segments(standings: Standings) -> list[Json]:
    """A segment's translations lie together, where gzip finds how much they share."""
    test_set = standings.comparison.test_set
    tokenize = standings.comparison.protocol.tokenizer()

    def sentence(text: str) -> Json:
        return {"text": text, "tokens": " ".join(tokenize(text))}

    return [
        {
            "name": " · ".join(filter(None, (segment.document.id, f"#{segment.id}"))),
            "source": test_set.sources[number] if test_set.sources else "",
            "references": [sentence(text) for text in test_set.references[number]],
            "outputs": [sentence(each.outputs[number]) for each in standings.entrants],
        }
        for number, segment in enumerate(test_set.segments)
    ]


def _results(standings: Standings, metric: Metric) -> list[Result]:
    return [each.results[metric.name] for each in standings.entrants]


def _metric(standings: Standings, metric: Metric) -> Json:
    results = _results(standings, metric)
    places = range(len(results))
    # Unsmoothed BLEU is 0 for most segments, and so could not sort them.
    smoothed = Bleu(metric.order, dialect="sacrebleu") if isinstance(metric, Bleu) else None
    return {
        "name": metric.name,
        "segmentName": f"smoothed {metric.name}" if smoothed else metric.name,
        "sign": metric.sign,
        "totals": [result.score for result in results],
        "significance": [[standings.significance(a, b, metric) for b in places] for a in places],
        "segments": [
            (smoothed or metric).segment_score(result.statistics).round(4).tolist()
            for result in results
        ],
    }


def _part_scores(results: list[Result], parts: list[list[int]]) -> list[list[float]]:
    """For each system, its score on each part. A set can have thousands of documents."""
    numbers = np.concatenate(parts)
    starts = np.cumsum([0, *map(len, parts[:-1])])

    def scores(result: Result) -> Floats:
        return result.metric.score(np.add.reduceat(result.statistics[numbers], starts))

    return [scores(result).round(DIGITS).tolist() for result in results]
