"""The compile cache, on a package of two small files."""

from support import python

PROGRAM = """
import logging, sys
logging.basicConfig(stream=sys.stdout, format="%(message)s")
logging.getLogger("queenly").setLevel("INFO")
from sample.caller import answer
print(answer())
"""


def sample(folder, value):
    package = folder / "sample"
    if not package.exists():
        package.mkdir()
        (package / "caller.py").write_text(
            "from queenly.engines.native.jit import kernel\nfrom sample.callee import value\n"
            "@kernel\ndef answer(): return value()\n"
        )
    (package / "callee.py").write_text(
        f"from queenly.engines.native.jit import helper\n@helper\ndef value(): return {value}\n"
    )
    return {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1", "NUMBA_CACHE_DIR": ""}


def test_it_compiles_once_and_again_after_a_callee_changes_or_the_cache_is_damaged(tmp_path):
    env = sample(tmp_path, 1)
    note, answer = python(PROGRAM, env).splitlines()
    assert (note.split()[0], answer) == ("compiling", "1")
    assert python(PROGRAM, env) == "1"
    assert python(PROGRAM, sample(tmp_path, 2)) == f"{note}\n2"
    for cached in tmp_path.rglob("*.nb?"):
        cached.write_bytes(cached.read_bytes()[:20])
    assert python(PROGRAM, env) == f"{note}\n2"


def test_old_code_under_a_new_index_is_not_run(tmp_path):
    python(PROGRAM, sample(tmp_path, 1))
    (code,) = tmp_path.rglob("*.nbc")
    old, env = code.read_bytes(), sample(tmp_path, 2)
    python(PROGRAM, env)
    code.write_bytes(old)
    assert python(PROGRAM, env).endswith("\n2")


def test_it_runs_where_nothing_can_be_cached(tmp_path):
    env = sample(tmp_path, 3)
    blocker = tmp_path / "sample" / "__pycache__"  # a file where a folder is needed stops root too
    blocker.touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(blocker))
    note, answer = python(PROGRAM, env | nowhere).splitlines()
    assert (note.split()[0], answer) == ("compiling", "3")
