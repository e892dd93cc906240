import sys
from pathlib import Path

import psutil
import pytest

from sgm import InputError
from systems.external.command import Command, run_program
from systems.kind import Task, Text
from systems.step import Origin

TASK = Task("uc-news", "ug", "zh", "cwmt", "BLEU5-SBP")


def run(code, lines=("one", "two"), arguments=(), timeout=60, folder="."):
    return run_program(lines, [sys.executable, "-c", code, *arguments], str(folder), timeout)


def test_lines_go_through_unchanged():
    lines = ["你好 <&>", "", "a|b"] * 20_000
    assert run("import sys; sys.stdout.writelines(sys.stdin)", lines) == lines


def test_arguments_meet_no_shell():
    arguments = ["$HOME; echo *", "`a` | b"]
    assert run("import sys; print(*sys.argv[1:], sep='\\n')", arguments=arguments) == arguments


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; sys.exit('no GPU')", r"failed with status 1.*\nno GPU"),
        ("print('only one')", "printed 1 lines for 2 segments"),
        ("import sys; sys.stdout.buffer.write(b'a\\n\\xff\\n')", ":2: not valid utf-8"),
    ],
)
def test_a_bad_program_is_refused(code, message):
    with pytest.raises(InputError, match=message):
        run(code)


def test_the_time_limit_stops_the_program_and_its_children(tmp_path):
    code = (
        "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
        "print(child.pid, file=sys.stderr, flush=True); child.wait()"
    )
    with pytest.raises(InputError, match="did not finish in 2 seconds") as error:
        run(code, timeout=2)
    child = int(str(error.value).split()[-1])
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


def test_the_step_depends_on_the_program_and_on_every_file_named(tmp_path):
    for name in ("script.py", "zh.bin", "declared", "log"):
        (tmp_path / name).touch()
    command = [
        sys.executable,
        "script.py",
        "log",
        "--model={target}.bin",
        "{source} {x}" + "long" * 99,
    ]
    settings = {"command": command, "files": ["declared"], "writes": ["log"]}
    step = Command.model_validate(settings, context=Origin(tmp_path)).output(TASK, Text("dev", ()))
    names = [file.path.name for file in step.arguments["files"]]
    assert names == [Path(sys.executable).name, "script.py", "zh.bin", "declared"]
    assert step.arguments["call"]["command"][-1].startswith("ug {x}")


def test_a_missing_program_is_reported_while_planning():
    with pytest.raises(InputError, match="there is no program 'no-such-translator'"):
        Command(command=["no-such-translator"]).output(TASK, Text("dev", ()))
