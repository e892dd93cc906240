import pytest

from systems.kind import Bitext, Task
from systems.step import InputFile, Step, Work
from tests.grammar import write_lines
from tests.systems.statistical.corpora import CORPORA


@pytest.fixture(scope="package")
def task(tmp_path_factory):
    def file(lines):
        write_lines(path := tmp_path_factory.mktemp("corpus") / "text", lines)
        return InputFile(path)

    parallel = tuple(
        Bitext(name, *map(file, zip(*pairs, strict=True))) for name, pairs in CORPORA.items()
    )
    return Task("ce", "zh", "en", "iwslt05", "BLEU4", parallel)


@pytest.fixture(scope="package")
def run(tmp_path_factory):
    """Turns each step in a value into its folder. Equal steps are run once."""
    done = {}

    def run(value):
        if isinstance(value, dict):
            return {key: run(each) for key, each in value.items()}
        if isinstance(value, list):
            return [run(each) for each in value]
        if not isinstance(value, Step):
            return value
        arguments = run(dict(value.arguments))
        if (key := (value.function, repr(arguments))) not in done:
            done[key] = tmp_path_factory.mktemp("step")
            value.function(Work(done[key]), **arguments)
        return done[key]

    return run
