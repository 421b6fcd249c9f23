import json
import math
import os
import select
import signal
import subprocess
import sys
from decimal import Decimal

import pytest
from support import COMMAND, python, queenly, refused

from queenly.cli import COMMANDS, progress
from queenly.cli.output import digits

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pty")


def test_count():
    assert queenly("count", 8).stdout == "92\n"
    assert json.loads(queenly("count", 0, "--json").stdout) == {
        "n": 0,
        "piece": "queen",
        "count": "1",
    }
    assert queenly("count", 8, "--unique").stdout == "12\n"


def test_a_long_count_prints_in_full():
    assert Decimal(queenly("count", 2000, "--piece", "rook").stdout) == math.factorial(2000)


@pytest.mark.parametrize("number", [0, 7, 2**4096, 10**9000, 3**20_000], ids=int.bit_length)
def test_digits(number):
    assert digits(number) == f"{Decimal(number):f}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-1"], "0 or more"),
        (["2.5"], "2.5"),
        (["eight"], "eight"),
        (["31"], "30"),
        (["100001", "--piece", "rook"], "100,000"),
        (["8", "--threads", "0"], "threads"),
        (["8", "--place", "9,9"], "off the"),
    ],
)
def test_bad_input(arguments, cause):
    refused(queenly("count", *arguments), cause)


def test_help_names_every_command():
    text = queenly("--help").stdout
    assert all(f"  {name} " in text for name in COMMANDS)


def test_small_boards_load_nothing_heavy():
    program = """
import sys, queenly
print(queenly.count_queens(11), queenly.count_rooks(5), queenly.find_queens(1000).n)
print({"numba", "numpy", "rich"} & set(sys.modules))"""
    assert python(program) == "2680 120 1000\nset()"


def test_long_work_gives_one_early_estimate(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.progress_report("work") as report:
        for second in range(10):
            now[0] = second
            report(second / 600)
    assert capsys.readouterr().err == "note: this will take about 10 minutes\n"


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_count():
    import pty

    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "count", "23"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        shown = b""
        while b" left" not in shown:
            assert select.select([screen], [], [], 120)[0], shown
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=30), process.stdout.read()) == (130, b"")
        assert b"23 queens" in shown
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)


@posix_only
@pytest.mark.parametrize(
    ("arguments", "code", "errors"),
    [
        (["check", "1 3 2 0"], 1, 0),
        (["check", "--json", " ".join(map(str, range(5000)))], 1, 0),
        (["check", "1 3 0 2"], 0, 0),
        (["find", "3", "100000"], 1, 0),
        (["find", "foo", "100000"], 2, 1),
        (["grade", "--task", "count", "--", "echo", "7"], 1, 0),
        (["trace", "8"], 0, 0),
    ],
)
def test_a_closed_pipe_keeps_the_verdict(arguments, code, errors):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, len(result.stderr.splitlines())) == (code, errors)


@posix_only
def test_closed_streams():
    def closing(stream, *arguments):
        options = {"capture_output": True, "text": True, "preexec_fn": lambda: os.close(stream)}
        return subprocess.run([*COMMAND, *arguments], **options)

    refused(closing(1, "count", "8"), "standard output is closed")
    assert closing(2, "count", "b4 d5").stdout == "2\n"
