import shutil
import subprocess

import pytest
from support import COMMAND, ROOT

from queenly import runs


@pytest.fixture
def half_done(tmp_path):
    """n = 16 with every other task done, as format version 1 wrote it. Never regenerate it."""
    return shutil.copy(ROOT / "tests" / "data" / "half-of-16.v1.sqlite", tmp_path / "half.db")


@pytest.fixture
def complete(half_done):
    runs.count(16, checkpoint=half_done)
    return half_done


@pytest.fixture
def start():
    """Start processes that end with the test."""
    processes = []

    def start(*arguments, command=COMMAND, quiet=False, **options):
        output = subprocess.DEVNULL if quiet else subprocess.PIPE
        words = [*command, *map(str, arguments)]
        processes.append(
            subprocess.Popen(words, stdout=output, stderr=output, text=True, **options)
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def done():
    """How many tasks a checkpoint holds, counting 0 until it is there."""

    def done(path):
        try:
            return runs.status(path).done
        except runs.InvalidCheckpoint as error:
            if "no such file" in str(error) or "is empty" in str(error):
                return 0
            raise

    return done
