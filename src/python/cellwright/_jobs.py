"""The program's commands, as functions.

Each takes the command's long options as keywords, with _ for -. True turns an option on, a tuple
is typed with commas, a mapping as KEY=VALUE pairs, and a list repeats the option.
"""

import ctypes
import json
import os
import pathlib
import tempfile
import warnings
from ctypes import byref, c_char_p
from typing import Any, NamedTuple, Optional, Union

import numpy as np

from ._context import Path, c_string, context
from ._diagnostics import Diagnostic, Error, refusal
from ._library import Answer, decode, lib
from ._rule import Rule, RuleLike, as_rule
from ._world import World

# In the order of cellwright_job.
JOBS = ["run", "convert", "new", "list", "check", "explain", "diff", "compile", "infer", "verify",
        "import", "cases", "identify", "census", "render", "find"]


class Result(NamedTuple):
    """What a command gives."""

    ok: bool  # False where the program's status is 1: the rules differ, a case fails, and so on
    output: bytes
    diagnostics: list[Diagnostic]

    @property
    def text(self) -> str:
        return decode(self.output)


def _as_argument(value: Any, folder: str) -> Any:
    """Puts a rule, a world or an array into a file in the folder, if it needs one."""
    if isinstance(value, list):
        return [_as_argument(each, folder) for each in value]
    if isinstance(value, dict):
        return {key: _as_argument(each, folder) for key, each in value.items()}
    if isinstance(value, Rule):
        return value._operand(folder)
    if isinstance(value, World):
        with value._lock:
            return value._file_in(folder)
    if isinstance(value, np.ma.MaskedArray):
        raise refusal("usage", "a command cannot take a masked array; give a World or a raster")
    if isinstance(value, np.ndarray):
        path = pathlib.Path(tempfile.mkdtemp(dir=folder), "array.npy")
        np.save(path, value, allow_pickle=False)
        return path
    return value


def run_job(command: str, operands: tuple[Any, ...], options: dict[str, Any],
            reports_errors: bool = False) -> Result:
    """With `reports_errors`, an error is not raised if there is some output in spite of it."""
    if command not in JOBS:
        raise refusal("usage", f"there is no command {command!r}, only {sorted(JOBS)}")
    answer = Answer()
    context.set_seed(None)
    with tempfile.TemporaryDirectory() as folder, context.settings(_as_argument(options, folder)):
        with_arrays = (np.asarray(each) if isinstance(each, list) else each for each in operands)
        words = [c_string(_as_argument(each, folder)) for each in with_arrays]
        try:
            told = context.call(lib.perform, JOBS.index(command), (c_char_p * len(words))(*words),
                                len(words), byref(answer))
        except Error:
            if not (reports_errors and answer.length):
                raise
            told, answer.is_no = context.diagnostics(), True
        finally:
            output = ctypes.string_at(answer.bytes, answer.length)
            lib.text_free(answer.bytes)
    return Result(not answer.is_no, output, told)


def perform(command: str, *operands: Any, **options: Any) -> Result:
    """Does what `cellwright COMMAND OPERAND... --OPTION VALUE...` does, within this process.

    An operand or a value may be a Rule, a World or an array. A world that is the only operand
    brings its rule along, but its layers must be given as options.
    """
    if len(operands) == 1 and isinstance(operands[0], World) and command in JOBS:
        with operands[0]._lock:
            own = operands[0]._beyond_file()
        options = {**{name: value for name, value in own.items()
                      if lib.job_takes(JOBS.index(command), c_string(name))}, **options}
    return run_job(command, operands, options)


def census(rule: Union[RuleLike, list[RuleLike]] = "B3/S23", soups: int = 1000,
           seed: Optional[str] = None, **options: Any) -> dict[str, Any]:
    """What `cellwright census --json` gives. Its "census" has the count of each object's code.

    For several rules, or ranges of parameters, its "rules" has a row for each.
    """
    return dict(json.loads(perform("census", rule=rule, soups=soups, seed=seed, json=True,
                                   **options).output))


def infer(*evidence: Any, **options: Any) -> dict[str, Any]:
    """What `cellwright infer --json` gives, for suites or for successive generations."""
    return dict(json.loads(perform("infer", *evidence, json=True, **options).output))


def find(rule: RuleLike = "B3/S23", size: Optional[tuple[int, int]] = None,
         period: Optional[int] = None, move: Optional[tuple[int, int]] = None,
         **options: Any) -> Optional[World]:
    """The pattern that `cellwright find` gives, or None if it is proved that there is none.

    The size is (columns, rows). If the time runs out under `smallest`, this warns and gives the
    best pattern so far.
    """
    known = as_rule(rule)
    asked = dict(options, rule=known, size=size, period=period, move=move, json=True)
    result = run_job("find", (), asked, reports_errors=True)
    answer = json.loads(result.output)
    if not answer["found"]:
        return None
    if not result.ok:
        warnings.warn(answer["verdict"], RuntimeWarning, stacklevel=2)
    return World(answer["rle"].encode(), rule=known._without_grid())


def import_cases(page: Path, **options: Any) -> str:
    """The suite that `cellwright import` makes of a published page, as YAML."""
    return perform("import", os.fspath(page), **options).text


def cases(rule: RuleLike, **options: Any) -> str:
    """The suite that `cellwright cases` writes to pin a rule, as YAML."""
    return perform("cases", rule, **options).text
