"""cellwright.h, as ctypes needs it. ctypes lets other threads run during each call."""

import ctypes
import itertools
from ctypes import (c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_ssize_t, c_uint,
                    c_uint32, c_uint64, c_void_p, py_object)
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
TEXT, JSON = 0, 1


class Rect(ctypes.Structure):
    _fields_ = [(name, c_int64) for name in ("x", "y", "width", "height")]


class Layout(ctypes.Structure):
    _fields_ = [("area", Rect), ("column_stride", c_ssize_t), ("row_stride", c_ssize_t)]


class Picture(ctypes.Structure):
    _fields_ = [("format", c_char_p), ("steps", c_uint64), ("every", c_uint64), ("scale", c_uint),
                ("delay", c_uint), ("strip", c_bool)]


class Answer(ctypes.Structure):
    _fields_ = [("is_no", c_bool), ("bytes", c_void_p), ("length", c_size_t)]


Progress = ctypes.CFUNCTYPE(c_bool, py_object, c_double)
_at = c_void_p  # an object of the library, a buffer, or the place for a result

# These take a context first, and return a status.
_WITH_STATUS: dict[str, list[Any]] = {
    "context_add": [c_char_p, c_char_p],
    "context_set_data_folder": [c_char_p],
    "perform": [c_int, _at, c_size_t, _at],
    "rule_load": [c_char_p, _at],
    "rule_parse": [c_char_p, c_char_p, c_size_t, _at],
    "rule_check": [_at],
    "rule_describe": [_at, _at],
    "rule_diff": [_at, _at, c_char_p, c_int, _at, _at],
    "rule_compile": [_at, c_char_p, _at, _at],
    "pattern_load": [c_char_p, _at],
    "pattern_parse": [c_char_p, c_char_p, c_size_t, _at],
    "pattern_from_buffer": [Layout, _at, _at],
    "pattern_from_map": [c_char_p, c_size_t, c_char_p, _at, c_size_t, _at],
    "pattern_from_graph": [_at, c_size_t, _at, _at, _at],
    "pattern_new": [_at],
    "pattern_copy": [_at, _at],
    "pattern_transform": [_at],
    "pattern_set_layer": [_at, c_char_p, c_size_t, c_size_t, c_int, _at],
    "pattern_load_layer": [_at, c_char_p, c_char_p],
    "pattern_set_grid": [_at, c_char_p],
    "pattern_set_generation": [_at, c_uint64],
    "pattern_set_outside": [_at, Layout, _at],
    "pattern_outside": [_at, Rect, _at, _at],
    "pattern_step": [_at, _at, c_uint64],
    "pattern_generation": [_at, _at],
    "pattern_population": [_at, _at],
    "pattern_frame": [_at, _at],
    "pattern_locate_feature": [_at, c_int64, _at, _at],
    "pattern_cells": [_at, Rect, _at],
    "pattern_save": [_at, c_char_p, c_char_p],
    "pattern_write": [_at, c_char_p, _at],
    "step_cells": [_at, c_size_t, c_size_t, c_bool, _at, _at],
    "world_new": [_at, _at, _at],
    "world_step": [_at, c_uint64],
    "world_step_until": [_at, c_char_p, c_uint64, _at],
    "world_describe": [_at, _at],
    "world_rewind": [_at, c_uint64],
    "world_from_buffer": [_at, Layout, _at],
    "world_pattern": [_at, _at],
    "world_rule": [_at, _at],
    "world_count": [_at, _at],
    "world_explain": [_at, c_int64, c_int64, c_int, _at],
    "world_identify": [_at, c_uint64, c_int, _at],
    "world_render": [_at, _at, _at, _at],
}
# The type of the result, and then those of the arguments.
_OTHERS: dict[str, list[Any]] = {
    "version": [c_char_p],
    "context_new": [c_int, _at],
    "context_reset": [None, _at],
    "job_takes": [c_bool, c_int, c_char_p],
    "context_set_seed": [None, _at, c_int64],
    "context_set_progress": [None, _at, Progress, py_object],
    "context_diagnostic": [_at, _at, c_size_t],
    "diagnostic_severity": [c_int, _at],
    **{f"diagnostic_{part}": [c_char_p, _at] for part in ("code", "message", "remedy", "file")},
    **{f"diagnostic_{part}": [c_size_t, _at] for part in ("line", "column")},
    **{f"rule_{part}": [c_char_p, _at] for part in ("name", "text", "file")},
    **{f"{kind}_layer_name": [c_char_p, _at, c_size_t] for kind in ("rule", "pattern")},
    "rule_states": [c_uint, _at],
    "rule_has_chance": [c_bool, _at],
    "rule_uses_generation": [c_bool, _at],
    "rule_state_name": [_at, _at, c_uint, _at],
    "rule_state_color": [c_uint32, _at, c_uint],
    "pattern_features": [c_size_t, _at, _at, c_size_t],
    "pattern_layer": [c_size_t, _at, c_char_p, _at, c_size_t],
    **{f"{kind}_free": [None, _at] for kind in ("context", "rule", "pattern", "world", "text")},
}


def _load() -> Any:
    """The library, with each function also under its name without the prefix."""
    library = ctypes.CDLL(str(FOLDER / "libcellwright.so"))
    with_status = {name: [c_int, _at, *types] for name, types in _WITH_STATUS.items()}
    for name, (result, *arguments) in {**with_status, **_OTHERS}.items():
        function = library[f"cellwright_{name}"]
        function.restype, function.argtypes = result, arguments
        setattr(library, name, function)
    return library


lib = _load()


def version() -> str:
    return decode(lib.version())


def decode(text: "bytes | None") -> str:
    return (text or b"").decode(errors="replace")


def names_of(function: Any, handle: Any) -> list[str]:
    """All the names from a function that takes an index, and gives NULL past the last."""
    found = (function(handle, index) for index in itertools.count())
    return [decode(name) for name in itertools.takewhile(bool, found)]


class Owned(c_void_p):
    """The place for an object that the library makes, which is freed with this."""

    def __init__(self, free: Any) -> None:
        super().__init__()
        self._free = free

    def __del__(self) -> None:
        self._free(self)

    def text(self) -> str:
        return decode(ctypes.string_at(self))
