from campaign.console import say
from campaign.execution.graph import Node
from campaign.execution.status import Status
from campaign.running.display import Display
from systems.step import Step


def test_a_long_step_tells_the_time_left_and_says_once_that_it_compiles(capsys, monkeypatch):
    clock = [0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    node = Node(Step("align", print, {}), "ce-news")
    with Display() as display:
        display.started(node)
        for clock[0], status in [
            (1, Status(compiling=1)),
            (2, Status(compiling=2)),
            (10, Status(10, 100)),
            (20, Status(15, 100)),
            (50, Status(30, 100)),
            (90, Status(100, 100)),
        ]:
            display.advanced(node, status)
    assert capsys.readouterr().err.splitlines() == [
        "ce-news: align: compiling kernels, once",
        "ce-news: align: 30%, about 2 min left",
    ]


def test_a_programs_words_cannot_steer_the_terminal(capsys):
    say("one\n\x1b[2Jtwo")
    assert capsys.readouterr().err == "one\n\\x1b[2Jtwo\n"
