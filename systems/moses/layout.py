"""Whether the decoders can take the model of a moses.ini, and where its features then stand."""

import numpy as np

from sgm import InputError
from systems.arrays import Doubles
from systems.moses import ini as moses
from systems.moses.tables import ORIENTATION_SCORES
from systems.rules.grammar import MAX_SPAN, REORDERING_COLUMNS

UNKNOWN_COLUMN, WORD_COLUMN, PHRASE_COLUMN, TABLE_COLUMN = range(4)
"""The first columns of a rule's features. The glue table's follow the rule table's."""


def check_features(ini: moses.Ini, hierarchical: bool) -> None:
    tables = 2 if hierarchical else 1
    if len(ini.of_kind(moses.TABLE)) != tables:
        needed = "a rule table and then a glue grammar" if hierarchical else "one phrase table"
        raise InputError(f"the model must have {needed}, as {moses.TABLE}", ini.path)
    if not ini.of_kind(moses.LM):
        raise InputError(f"the model must have a language model, as {moses.LM}", ini.path)
    for kind in (moses.REORDERING, moses.DISTORTION):
        if hierarchical and ini.of_kind(kind):
            raise InputError(f"a chart model cannot have {kind}; remove it", ini.path)
    penalties = moses.WORDS, moses.PHRASES, moses.UNKNOWN_WORDS
    for kind in (moses.REORDERING, moses.DISTORTION, *penalties):
        if len(ini.of_kind(kind)) > 1:
            raise InputError(f"more than one {kind} is not supported; keep one", ini.path)
    if any(len(feature.weights) != ORIENTATION_SCORES for feature in ini.of_kind(moses.REORDERING)):
        raise InputError(
            f"{moses.REORDERING} must have num-features={ORIENTATION_SCORES}", ini.path
        )


def word_limit(ini: moses.Ini, section: str, default: int) -> int:
    """A limit on words. A negative one, which is Moses's "none", becomes the greatest we have."""
    value = ini.number(section, default)
    if value > MAX_SPAN or (value == 0 and section != "distortion-limit"):
        raise InputError(f"[{section}] must be from 1 to {MAX_SPAN}", ini.path)
    return MAX_SPAN if value < 0 else value


def feature_columns(ini: moses.Ini) -> dict[str, slice]:
    """Where each feature stands in the decoders' vector."""
    fixed = {
        moses.UNKNOWN_WORDS: UNKNOWN_COLUMN,
        moses.WORDS: WORD_COLUMN,
        moses.PHRASES: PHRASE_COLUMN,
    }
    columns, end = {}, TABLE_COLUMN
    for feature in ini.of_kind(moses.TABLE) + ini.of_kind(moses.LM):
        columns[feature.name] = slice(end, end := end + len(feature.weights))
    fixed |= {moses.DISTORTION: end, moses.REORDERING: end + 1}
    for feature in ini.features:
        if feature.kind in fixed:
            start = fixed[feature.kind]
            columns[feature.name] = slice(start, start + len(feature.weights))
    return columns


def weight_vector(ini: moses.Ini, columns: dict[str, slice]) -> Doubles:
    weights = np.zeros(columns[ini.of_kind(moses.LM)[-1].name].stop + 1 + REORDERING_COLUMNS)
    for feature in ini.features:
        weights[columns[feature.name]] = feature.weights
    return weights
