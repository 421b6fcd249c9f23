"""Time whole processes, and report them in units of T, the textbook baseline's time at n = 16."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

QUEENLY = [sys.executable, "-m", "queenly"]


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    output: str = ""
    code: int = 0
    cpu_seconds: float = 0.0
    unit: float | None = None  # T as it was just then


def measure(command, *, env=None, keep_output=True) -> Measured:
    """Run a command to its end. A string goes to the shell; memory is its largest process's."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(
            command if isinstance(command, str) else [str(word) for word in command],
            shell=isinstance(command, str),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **(env or {})},
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode() if keep_output else ""
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(seconds, megabytes, text, process.returncode, usage.ru_utime + usage.ru_stime)


def sharing_a_core(*argument_lists) -> list[Measured]:
    """Runs of `queenly`, all at once on one core, so that the machine's noise hits them alike."""
    pinned = ["taskset", "--cpu-list", min(os.sched_getaffinity(0)), *QUEENLY]
    with ThreadPoolExecutor(len(argument_lists)) as pool:
        return list(pool.map(lambda arguments: measure([*pinned, *arguments]), argument_lists))


class Bench:
    """One run: its unit T, a scratch folder, and the table that it prints."""

    def __init__(self, scratch: Path):
        self.scratch = scratch
        self.baseline = scratch / "baseline"
        source = Path(__file__).with_name("baseline.c")
        subprocess.run(["cc", "-O3", "-march=native", "-o", self.baseline, source], check=True)
        self.unit = min(self._time_baseline() for _ in range(2))
        print(f"T = {self.unit:.2f} s, the textbook baseline at n = 16")

    def best(self, *arguments, repeat=3, **options) -> Measured:
        """The quickest of a few runs of `queenly`, so that caches are warm."""
        runs = [measure([*QUEENLY, *arguments], **options) for _ in range(repeat)]
        return min(runs, key=lambda run: run.seconds)

    def bracketed(self, work, repeat=1) -> Measured:
        """The median of some runs of `work`, each against T just before and after it.

        A shared machine's speed drifts by more than a target's margin.
        """
        runs, before = [], self._time_baseline()
        for _ in range(repeat):
            run, after = work(), self._time_baseline()
            runs.append(replace(run, unit=(before + after) / 2))
            before = after
        return sorted(runs, key=lambda run: run.seconds / run.unit)[repeat // 2]

    def report(self, label: str, run: Measured, *, within=None, megabytes=None) -> None:
        """One timed row, against its targets in T and in MB."""
        ratio = run.seconds / (run.unit or self.unit)
        targets = [f"{within:g} T" + _missed(ratio <= within)] if within else []
        targets += [f"{megabytes} MB" + _missed(run.megabytes <= megabytes)] if megabytes else []
        figures = f"{run.seconds:9.2f} s {ratio:8.2f} T {run.megabytes:6.0f} MB"
        self.say(label, figures + ("   target " + ", ".join(targets) if targets else ""))

    def compare(self, label: str, value: float, *, least=None, most=None) -> None:
        """One ratio, against its target."""
        target = f"   target at least {least:g}" + _missed(value >= least) if least else ""
        target += f"   target at most {most:g}" + _missed(value <= most) if most else ""
        self.say(label, f"{value:9.3f}{target}")

    def compare_rounds(self, label: str, ratios: list[float], **target) -> None:
        """The median of a ratio that was measured several times, and its range."""
        self.compare(label, median(ratios), **target)
        self.say(f"    the range of {len(ratios)}", f"{min(ratios):9.3f} to {max(ratios):.3f}")

    def say(self, label: str, text: str) -> None:
        print(f"{label:<52}{text}", flush=True)

    def _time_baseline(self) -> float:
        return measure([self.baseline, 16]).seconds


def expect(got, wanted, what: str) -> None:
    """Answers are checked outside the timing, and a wrong one ends the benchmark."""
    if got != wanted:
        sys.exit(f"{what}: got {got!r}, expected {wanted!r}")


def _missed(met: bool) -> str:
    return "" if met else " MISSED"
