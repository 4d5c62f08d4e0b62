"""Rules, and questions about them."""

import ctypes
import functools
import importlib
import json
import numbers
import os
import pathlib
import re
import tempfile
from ctypes import byref, c_bool, c_size_t
from typing import Any, Mapping, Optional, Sequence, Union

from ._context import Path, c_string, context
from ._diagnostics import Diagnostic, refusal
from ._library import JSON, Owned, decode, lib, names_of

RuleLike = Union["Rule", Path]
Parameter = Union[int, float, str]


def _with_parameters(name: Path, parameters: Mapping[str, Parameter]) -> str:
    """Spells them as the program does: Fire(p=0.5, born="36")."""
    def spell(key: str, value: object) -> str:
        if isinstance(value, numbers.Integral):
            return f"{key}={int(value)}"
        if isinstance(value, numbers.Real):
            return f"{key}={float(value)!r}"
        if not isinstance(value, str) or '"' in value:
            raise refusal("usage", f"the parameter {key} must be a number, or text without "
                                   f"quotes, not {value!r}")
        return f'{key}="{value}"'

    if not parameters:
        return os.fspath(name)
    stem, colon, grid = os.fspath(name).partition(":")
    given = ", ".join(spell(*each) for each in parameters.items())
    opening = stem[:-1] + ", " if re.search(r"\(\s*\w+\s*=.*\)$", stem) else stem + "("
    return f"{opening}{given}){colon}{grid}"


class Rule:
    """A rule string such as "B3/S23", the name of a rule, or the path of its file.

    Keywords set the rule's parameters: `Rule("Wildfire", p=0.5)`. A rule never changes, so threads
    may share it. `rule["tired"]` is the number of that state.
    """

    def __init__(self, name: Path, **parameters: Parameter) -> None:
        handle = Owned(lib.rule_free)
        told = context.call(lib.rule_load, c_string(_with_parameters(name, parameters)),
                            byref(handle))
        self._adopt(handle, told, "".join(re.findall(r":[^/:()]*$", os.fspath(name))))

    def _adopt(self, handle: Owned, told: Sequence[Diagnostic], grid_suffix: str) -> "Rule":
        file = lib.rule_file(handle)
        self._handle, self._told, self._grid_suffix = handle, list(told), grid_suffix
        self._file = os.path.abspath(os.fsdecode(file)) if file else None
        return self

    @classmethod
    def _around(cls, handle: Owned, told: Sequence[Diagnostic] = ()) -> "Rule":
        return cls.__new__(cls)._adopt(handle, told, "")

    @classmethod
    def from_text(cls, source: str, name: Optional[str] = None, **parameters: Parameter) -> "Rule":
        """The text of a .rule file. The name is that of its @RULE line, unless one is given."""
        declared = re.search(r"@RULE[ \t]+([^\s#]+)", source)
        name = _with_parameters(name or (declared[1] if declared else "Untitled"), parameters)
        handle, text = Owned(lib.rule_free), source.encode()
        return cls._around(handle, context.call(lib.rule_parse, c_string(name), text, len(text),
                                                byref(handle)))

    def _operand(self, folder: str) -> str:
        """How a command would name the rule. Its text is put into the folder if no file has it."""
        text = lib.rule_text(self._handle)
        if text is None:
            return self.name + self._grid_suffix
        stem, parameters = re.split(r"(\(\w+=.*|$)", self.name, maxsplit=1)[:2]
        path = pathlib.Path(self._file or "")
        if not path.is_file() or path.read_bytes().split() != text.split():
            path = pathlib.Path(tempfile.mkdtemp(dir=folder), pathlib.Path(stem).name + ".rule")
            path.write_bytes(text)
        return f"{path}{parameters}{self._grid_suffix}"

    def _grid_unless(self, grid: Optional[str]) -> Optional[str]:
        """As in the program, a grid that is given comes before the one after the rule's name."""
        return (self._grid_suffix[1:] or "infinite") if self._grid_suffix and not grid else grid

    def _without_grid(self) -> "Rule":
        """The library puts every pattern on a rule's own grid, also one that has been turned."""
        return self._copy_without_grid if self._grid_suffix else self

    @functools.cached_property
    def _copy_without_grid(self) -> "Rule":
        return _restore_rule(self.name, lib.rule_text(self._handle), self._file, "")

    def __reduce__(self) -> tuple[Any, ...]:
        """The text goes along, with that of any base, so the files may change, or be on another
        machine."""
        about = json.loads(context.make(lib.text_free, lib.rule_describe, self._handle).text())
        text = about["text"].encode() if about["bases"] else lib.rule_text(self._handle)
        return _restore_rule, (self.name, text, self._file, self._grid_suffix)

    @property
    def layers(self) -> list[str]:
        """The names of the layers that the rule reads."""
        return names_of(lib.rule_layer_name, self._handle)

    @property
    def name(self) -> str:
        return decode(lib.rule_name(self._handle))

    @property
    def n_states(self) -> int:
        return int(lib.rule_states(self._handle))

    @property
    def names(self) -> list[str]:
        """What each state is called; its number, if the rule gives it no name."""
        length = c_size_t()
        found = (lib.rule_state_name(self._handle, state, byref(length))
                 for state in range(self.n_states))
        return [decode(ctypes.string_at(name, length.value)) if name else str(state)
                for state, name in enumerate(found)]

    @property
    def states(self) -> dict[str, int]:
        """The number of each state, by its name."""
        return {name: state for state, name in enumerate(self.names)}

    def __getitem__(self, name: str) -> int:
        if name not in self.names:
            raise refusal("usage", f"{self.name} has no state {name!r}, only {self.names}")
        return self.names.index(name)

    @property
    def colors(self) -> list[str]:
        """The colour of each state, as "#rrggbb"."""
        return [f"#{lib.rule_state_color(self._handle, state):06x}"
                for state in range(self.n_states)]

    def plot_options(self) -> dict[str, Any]:
        """The rule's colours for matplotlib: `plt.imshow(cells, **rule.plot_options())`."""
        colormap = importlib.import_module("matplotlib.colors").ListedColormap(self.colors)
        return {"cmap": colormap, "vmin": -0.5, "vmax": self.n_states - 0.5}

    def check(self) -> list[Diagnostic]:
        """Dead lines, traps and facts, as `cellwright check` reports them."""
        return self._told + context.ask(lib.rule_check, self._handle)

    def diff(self, other: RuleLike, map: Optional[Mapping[int, int]] = None) -> dict[str, Any]:
        """What `cellwright diff --json` gives, with "equal". `map` renames this rule's states."""
        pairs = ",".join(f"{old}={new}" for old, new in map.items()).encode() if map else None
        answer = context.make(lib.text_free, lib.rule_diff, self._handle, as_rule(other)._handle,
                              pairs, JSON, byref(c_bool()))
        return dict(json.loads(answer.text()))

    def compile(self, form: str = "table") -> str:
        """The rule as "table", "tree", "logic", "rulestring", "map", "c" or "dot"."""
        if form.lower() == "lut":
            raise refusal("usage", "a lookup table is not text; lookup_table() gives it")
        return decode(self._compile(form))

    def lookup_table(self) -> bytes:
        return self._compile("lut")

    def _compile(self, form: str) -> bytes:
        answer, length = Owned(lib.text_free), c_size_t()
        context.call(lib.rule_compile, self._handle, c_string(form), byref(answer), byref(length))
        return ctypes.string_at(answer, length.value)

    def __repr__(self) -> str:
        return f"<cellwright.Rule {self.name}, {self.n_states} states>"


def _restore_rule(name: str, text: Optional[bytes], file: Optional[str], grid_suffix: str) -> Rule:
    if text is None:
        return Rule(name + grid_suffix)
    handle = Owned(lib.rule_free)
    with context.settings({"search": file and os.path.dirname(file)}):  # where its base may be
        told = context.ask(lib.rule_parse, c_string(name), text, len(text), byref(handle))
        rule = Rule._around(handle, told)
        if grid_suffix:  # which only a rule that is loaded by name can have
            with tempfile.TemporaryDirectory() as folder:
                rule = Rule(rule._operand(folder) + grid_suffix)
    rule._file = file
    return rule


_lasting_rule = functools.lru_cache(maxsize=16)(Rule)


def as_rule(rule: RuleLike) -> Rule:
    """A rule string or a shipped rule is kept for the next call. A user's file may be edited."""
    if isinstance(rule, Rule):
        return rule
    stem = re.split("[(:]", os.fspath(rule))[0]
    may_change = os.environ.get("CELLWRIGHT_PATH") or any(
        os.access(stem + end, os.F_OK) for end in ("", ".rule", ".table", ".tree"))
    return Rule(rule) if may_change else _lasting_rule(os.fspath(rule))
