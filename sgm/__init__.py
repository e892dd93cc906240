"""Campaign files: test sets, corpora and submissions.

The readers are here. Submissions are written by `sgm.submission` and checked by `sgm.check`.
"""

from sgm.errors import InputError
from sgm.evaluation import EvaluationSet, line_up, read_evaluation_set
from sgm.languages import language_code
from sgm.lines import decode_lines, read_lines, read_parallel
from sgm.matching import match
from sgm.model import Dialect, Document, Segment, SegmentSet
from sgm.reader import read_outputs, read_references, read_sets, read_source

__all__ = [
    "Dialect",
    "Document",
    "EvaluationSet",
    "InputError",
    "Segment",
    "SegmentSet",
    "decode_lines",
    "language_code",
    "line_up",
    "match",
    "read_evaluation_set",
    "read_lines",
    "read_outputs",
    "read_parallel",
    "read_references",
    "read_sets",
    "read_source",
]
