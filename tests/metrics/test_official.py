"""Agreement with the values that the official scorers gave, for corpora and for segments."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest

from metrics import Protocol, Scorer
from sgm import read_evaluation_set, read_outputs

WORDNET = Path("/usr/share/wordnet")
SETS = [
    "edge-en",
    "edge-zh",
    "joshua-bn-en-4ref",
    "niutrans-en-zh-4ref",
    "wmt22-zh-en",
    "wmt22-en-zh",
]
SETTINGS = {
    **dict.fromkeys(["cwmt2013", "tercom-tok", "m14-other", "m14-stem-cased"], ("cwmt", None)),
    "m14-stem": ("cwmt", False),
    "v13a-cased": ("nist", True),
    "v13a-lower": ("nist", None),
    "sacrebleu-bleu": ("wmt", None),
    "sacrebleu-chrf": ("wmt", None),
} | ({"m14-syn": ("cwmt", False, WORDNET)} if WORDNET.is_dir() else {})


def our_name(name):
    return re.sub(r"_SBP(\d)", r"\1-SBP", name)


def official_scores(run):
    if run["scorer"] == "sacrebleu":
        return {"chrF" if "chrf" in run["id"] else "BLEU4": run["values"]["score"] / 100}
    return {
        our_name(name): value
        for name, value in run["values"].items()
        if name[0] == "m" or name.isupper()
    }


def runs(folder):
    """Each official run that one of our settings matches: its scores, its segments', and ours."""
    test_set = read_evaluation_set([folder / "ref.sgm"])
    outputs = {each.name: test_set.match(each) for each in read_outputs(folder / "tst.sgm")}
    rows = list(
        csv.DictReader((folder / "segments.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    )
    for run in json.loads((folder / "expected.json").read_bytes())["results"]:
        if run["id"] in SETTINGS and "values" in run:
            name, *options = SETTINGS[run["id"]]
            official = official_scores(run)
            protocol = Protocol(name, test_set.target_language, *options)
            ours = Scorer(test_set.references, protocol, official).score(outputs[run["system"]])
            own = [row for row in rows if row["system"] == run["system"]]
            segments = {
                our_name(column.partition(":")[2]): np.array([float(row[column]) for row in own])
                for column in rows[0]
                if column.startswith(f"{run['id']}:")
            }
            yield official, segments, ours


@pytest.mark.parametrize("name", SETS)
def test_agreement(shared, name):
    checked = set()
    for official, segments, ours in runs(shared / "scoring" / name):
        if "ICT" in official:
            # CWMT's scorer gives 1 to an empty output or to one wrong word.
            undeserved = (segments["hyp_len"] <= 1) & (segments["GTM"] == 0)
            segments["ICT"] -= undeserved
            official["ICT"] -= undeserved.mean()
        if "edits" in segments:
            assert ours["TER"].statistics[:, 0].tolist() == segments["edits"].tolist()
        for metric, result in ours.items():
            tolerance = 1e-9 if metric in ("METEOR", "TER", "chrF") else 5.1e-5
            assert result.score == pytest.approx(official[metric], abs=tolerance), metric
            if metric in segments:
                assert result.segment_scores == pytest.approx(segments[metric], abs=tolerance), (
                    metric
                )
        checked |= ours.keys()
    assert checked >= {*Protocol().columns, "BLEU9-SBP", "NIST9", "chrF"}


def test_blank_references_change_only_their_own_segments(shared):
    compared = 0
    for _, segments, ours in runs(shared / "scoring/edge-emptyref"):
        for metric in segments.keys() & ours.keys():
            full_and_all_blank = ours[metric].segment_scores[[0, 2]]
            assert full_and_all_blank == pytest.approx(segments[metric][[0, 2]], abs=5.1e-5)
            compared += 1
    assert compared >= 8
