"""`campaign score` and `campaign compare`."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from campaign.cli import app
from campaign.compiling import announce_compiling
from metrics import MetricError
from sgm import InputError

GOOD = ["the cat sat on the mat", "we like the old town", "it rains a lot today"]
FAIR = ["the cat sat on the mat", "we love the old town", "sun sun sun sun sun"]


def write(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def write_set(name, kind, texts, site="lab", language="en"):
    """Segments 1 and 2 are news and 3 is a blog. One that is None is left out."""
    lines = [f'<{kind}set setid="t" srclang="zh" trglang="{language}">']
    for document, genre, ids in ("d1", "news", (1, 2)), ("d2", "blog", (3,)):
        segments = [f'<seg id="{n}">{texts[n - 1]}</seg>' for n in ids if texts[n - 1] is not None]
        lines += [
            f'<DOC docid="{document}" genre="{genre}" sysid="s" site="{site}">',
            *segments,
            "</DOC>",
        ]
    write(name, [*lines, f"</{kind}set>"])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("good.txt", GOOD)
    write("fair.txt", FAIR)
    write_set("ref.xml", "ref", GOOD)
    write_set("src.xml", "src", "一二三")


def run(command, **options):
    return CliRunner().invoke(app, command, catch_exceptions=False, **options)


def systems(command, **options):
    record = json.loads(run(f"{command} --format json", **options).stdout)
    return {system["name"]: system for system in record["systems"]}


def error_rates(command, **options):
    scored = systems(f"score -m mWER {command}", **options)
    return {name: system["scores"]["mWER"] for name, system in scored.items()}


def test_json_keeps_the_order_given_and_tables_rank():
    record = json.loads(run("score -r ref.xml fair.txt good.txt --format json").stdout)
    assert [system["name"] for system in record["systems"]] == ["fair", "good"]
    assert record["systems"][0]["scores"]["TER"] == 6 / 16
    assert record["signatures"].keys() == record["systems"][0]["scores"].keys()
    table = run("score -r ref.xml fair.txt good.txt -m ter,bleu --format csv").stdout
    assert [row["System"] for row in csv.DictReader(table.splitlines())] == ["good", "fair"]


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "latex"])
@pytest.mark.parametrize("command", ["score", "score --by segment", "compare"])
def test_every_table_names_the_variant_of_meteor(command, format):
    assert "exact+stem" in run(f"{command} -r ref.xml fair.txt good.txt --format {format}").stdout


def test_standard_input_and_several_references():
    assert error_rates("-r good.txt -r fair.txt", input="\n".join(FAIR)) == {"<stdin>": 0}
    assert run("score -r - -", input="a").exit_code == 2


def test_the_flags_of_mteval():
    write_set("loud.xml", "tst", [text.upper() for text in GOOD])
    assert error_rates("--protocol nist -r ref.xml -s src.xml -t loud.xml") == {"s": 0}
    assert error_rates("--protocol nist -r ref.xml -s src.xml -t loud.xml -c") == {"s": 1}


def test_scores_by_segment_document_and_genre():
    fair = systems("score -r ref.xml fair.txt -m TER --by segment --by document --by genre")["fair"]
    assert fair["segments"][1] == {"document": "d1", "segment": "2", "scores": {"TER": 0.2}}
    assert fair["documents"][0] == {"document": "d1", "scores": {"TER": 1 / 11}}
    assert fair["genres"][1] == {"genre": "blog", "scores": {"TER": 1}}


def test_chinese_needs_its_language_from_the_file_or_the_option():
    texts = ["今天天气不好"] * 3
    write("zh.txt", ["今天天气很好"] * 3)
    write_set("zh.xml", "ref", texts, language="zh")
    write_set("mislabelled.xml", "ref", texts)
    assert error_rates("-r zh.xml zh.txt") == {"zh": 1 / 6}
    assert "BLEU5-SBP" in run("score -r mislabelled.xml zh.txt --lang zh").stdout
    for reference in "zh.txt", "mislabelled.xml":
        with pytest.raises(InputError, match="add --lang zh"):
            run(f"score -r {reference} zh.txt")


def test_a_folder_of_entries_with_namesakes_and_a_broken_file():
    write_set("in/ce-a-primary-a.xml", "tst", GOOD, site="a")
    write_set("in/ce-b-primary-a.xml", "tst", FAIR, site="b")
    write_set("in/ce-b-contrast-b.xml", "tst", [*GOOD[:2], None], site="b")
    write_set("in/ref.xml", "ref", GOOD)
    result = run("score -r in/ref.xml in")
    assert result.exit_code == 1
    assert result.stderr.count("error:") == 1
    assert "ce-b-contrast-b.xml" in result.stderr and "segment 3 of document 'd2'" in result.stderr
    assert error_rates("-r in/ref.xml in") == {"s (a)": 0, "s (b)": 6 / 16}
    assert run("score -r in/ref.xml in --primary").exit_code == 0
    with pytest.raises(InputError, match="no file has `primary`"):
        run("score -r ref.xml good.txt --primary")


def test_an_organiser_gets_a_ranking_and_tables_that_name_what_is_missing():
    for name, lines in ("a", FAIR), ("b", GOOD), ("c", GOOD), ("short", GOOD[:2]):
        write(f"in/{name}.txt", lines * 20)
    write("in/late/d.txt", GOOD * 20)
    result = run("compare -r in/b.txt in in/b.txt -m mWER --tables out")
    assert result.exit_code == 1
    assert f"note: {Path('in/late')} is a folder" in result.stderr
    missing = f"Left out for faults: {Path('in/short.txt')}."
    assert missing in result.stdout.partition("Ranking")[2]
    assert "short.txt." in Path("out/scores.md").read_text("utf-8")
    ranking = list(csv.reader(Path("out/ranking.csv").read_text("utf-8").splitlines()))
    assert [row[:5] for row in ranking] == [
        ["#", "System", "mWER", "Wins", "Losses"],
        ["1", "c", "0.0", "1", "0"],
        ["1", "b", "0.0", "1", "0"],
        ["3", "a", "0.375", "0", "2"],
    ]
    assert "3,a,●-,●-,," in Path("out/sign-test.csv").read_text("utf-8")


def test_saved_tables_replace_earlier_ones_and_nothing_else():
    for name in "abc":
        write(f"in/{name}.txt", GOOD)
    Path("empty").mkdir()
    result = run("compare -r ref.xml in empty -m mWER --tables out")
    assert "warning: empty: the folder holds no outputs" in result.stderr
    assert r"$\circ$" in Path("out/sign-test.tex").read_text("utf-8")
    assert Path("out/ranking.md").exists()
    run("compare -r ref.xml in/a.txt in/b.txt -m mWER --tables out")
    assert not Path("out/ranking.md").exists()
    write("own/scores.csv", ["mine"])
    for folder, message in ("own", "would overwrite"), ("in", "among the outputs"):
        with pytest.raises(InputError, match=message):
            run(f"compare -r ref.xml in -m mWER --tables {folder}")
    assert Path("own/scores.csv").read_text("utf-8").strip() == "mine"


def test_a_comparison_says_whose_each_system_is():
    for site in "xyz":
        write_set(f"{site}.xml", "tst", GOOD, site=site)
    command = "compare -r ref.xml x.xml y.xml z.xml -m mWER"
    assert {(s["site"], s["file"]) for s in systems(command).values()} >= {("y", "y.xml")}
    assert "| 1 | s (y) | y |" in run(f"{command} --format markdown").stdout


def test_an_output_of_another_set_is_scored_with_a_warning():
    write_set("same.xml", "tst", GOOD, language="English")
    Path("dev.xml").write_bytes(Path("same.xml").read_bytes().replace(b'"t"', b'"dev"'))
    result = run("score -r ref.xml same.xml dev.xml -m mWER")
    assert result.stderr == "warning: dev.xml: its setid is 'dev', but the test set's is 't'\n"
    assert result.exit_code == 0


def test_a_lone_broken_output_is_an_error():
    with pytest.raises(InputError, match="This is a source set"):
        run("score -r ref.xml src.xml")


@pytest.mark.parametrize("output", ["fair.xml", "fair.txt", "only.txt"])
@pytest.mark.parametrize("test_set", ["-r ref.xml", "-r good.txt", "-r hidden.xml -s src.xml"])
def test_a_hidden_list_of_ids(test_set, output):
    write("ids.txt", ["2", ""])
    write("only.txt", FAIR[1:2])
    write_set("fair.xml", "tst", FAIR)
    write_set("hidden.xml", "ref", [None, GOOD[1], None])
    assert list(error_rates(f"{test_set} {output} --ids ids.txt").values()) == [0.2]


def test_ids_may_name_their_document_and_must_exist():
    write("ids.txt", ["d2\t3"])
    assert error_rates("-r ref.xml fair.txt --ids ids.txt") == {"fair": 1}
    write("ids.txt", ["1", "d2 1"])
    with pytest.raises(InputError, match=r"ids\.txt:2: the references have no segment 'd2 1'"):
        run("score -r ref.xml fair.txt --ids ids.txt")


def test_segments_that_no_reference_covers_are_left_out():
    write_set("part.xml", "ref", [*GOOD[:2], None])
    assert error_rates("-r part.xml -s src.xml fair.txt") == {"fair": 1 / 11}
    assert "1 of 3" in run("score -r part.xml -s src.xml fair.txt").stderr


@pytest.mark.parametrize("command", ["score", "compare"])
def test_a_refused_metric_fails_the_command_only_if_it_was_asked_for(command):
    write("talk.txt", [" ".join(map(str, range(2001)))])
    result = run(f"{command} -r talk.txt talk.txt talk.txt")
    assert (result.exit_code, "TER is refused" in result.stderr) == (0, True)
    assert systems(f"{command} -r talk.txt talk.txt")["talk"]["scores"]["BLEU4"] == 1
    assert run(f"{command} -r talk.txt talk.txt talk.txt -m TER").exit_code == 1


def test_wrong_usage():
    assert run("score -r ref.xml good.txt -m ROUGE").exit_code == 2
    with pytest.raises(MetricError, match="add --metric METEOR"):
        run("score -r ref.xml good.txt -m BLEU --synonyms")
    with pytest.raises(MetricError, match=r"WordNet 3\.0"):
        run("score -r ref.xml good.txt --wordnet nowhere")
    with pytest.raises(InputError, match="--baseline one of 'good'"):
        run("compare -r ref.xml good.txt --baseline other")


def test_compare():
    for name, lines in ("good", GOOD), ("copy", GOOD), ("fair", FAIR):
        write(f"{name}.txt", lines * 20)
    command = "compare -r good.txt good.txt copy.txt fair.txt"
    _, copy, fair = systems(command).values()
    assert {*copy["p_bootstrap"].values(), *copy["p_randomisation"].values()} == {1}
    assert max(*fair["p_bootstrap"].values(), *fair["p_randomisation"].values()) < 0.01
    assert fair["intervals"]["TER"][0] < fair["scores"]["TER"] < fair["intervals"]["TER"][1]
    assert fair["sign_tests"]["good"]["worse"] == 40
    assert systems(command)["fair"] == fair != systems(f"{command} --seed 1")["fair"]
    assert systems(f"{command} --baseline fair")["fair"]["p_bootstrap"] == {}
    assert ["3", "fair", "●-", "●-", "-"] in map(str.split, run(command).stdout.splitlines())


def test_the_page_is_written_but_never_over_an_input():
    assert run("compare -r ref.xml good.txt fair.txt --html out/page.html").exit_code == 0
    assert "fair" in Path("out/page.html").read_text("utf-8")
    write("named.html", GOOD)
    for victim in "fair.txt", "named.html":
        with pytest.raises(InputError, match="would overwrite"):
            run(f"compare -r ref.xml named.html --html {victim}")


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", {"numpy", "numba", "nltk"}),
        (
            "score -r ref.xml good.txt -m BLEU,NIST,GTM,mWER,mPER,chrF",
            {"numba", "nltk", "sacrebleu"},
        ),
    ],
)
def test_only_what_is_needed_is_imported(command, unwanted):
    program = "from campaign.cli import main; main()"
    arguments = [sys.executable, "-X", "importtime", "-c", program, *command.split()]
    log = subprocess.run(arguments, capture_output=True, check=True, text=True).stderr
    imported = {line.split()[-1] for line in log.splitlines()}
    assert "typer" in imported and not imported & unwanted


def test_compiling_is_announced_once(capsys):
    from numba import njit

    with announce_compiling():
        assert njit(lambda: 1)() + njit(lambda: 2)() == 3
    assert capsys.readouterr().err.count("Compiling") == 1
