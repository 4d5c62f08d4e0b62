"""Stepping: once, or in a world that stays ready."""

import ctypes
import html
import json
import os
import pathlib
import tempfile
import threading
import types
from ctypes import byref, c_bool, c_int64, c_size_t, c_void_p
from typing import Any, Mapping, Optional, Union

import numpy as np
import numpy.typing as npt

from ._arrays import (Cells, Graph, Layers, as_graph, as_states, cells_of, features_of, frame_of,
                      give_layers, is_masked, layers_of, layout_of, masked, pattern_of,
                      pattern_on_graph, rect_of)
from ._context import Path, c_string, context, warn, whole
from ._diagnostics import Diagnostic, Error, InputError, refusal
from ._library import JSON, TEXT, Owned, Picture, lib
from ._rule import Rule, RuleLike, as_rule

Seed = Union[int, np.random.Generator, None]


def _map_of(frame: Any, states: int, column: str, contiguity: str) -> Owned:
    if column not in frame.columns:
        raise refusal("usage", f"the frame has no column {column!r}, only {list(frame.columns)}")
    cells = np.ascontiguousarray(as_states(frame[column].to_numpy(), 1, states))
    features = [{"type": "Feature", "properties": {},
                 "geometry": getattr(shape, "__geo_interface__", None)} for shape in frame.geometry]
    text = json.dumps({"type": "FeatureCollection", "features": features}).encode()
    return context.make(lib.pattern_free, lib.pattern_from_map, text, len(text),
                        c_string(contiguity), cells.ctypes.data, cells.size)


def _columns_for(rule: Rule, frame: Any) -> Layers:
    """A missing value of pandas becomes None, and so NaN."""
    return {name: frame[name].to_numpy(object, na_value=None) if frame[name].hasnans
            else frame[name] for name in rule.layers if name in frame.columns}


def _read(source: "Path | bytes") -> Owned:
    """No name has a line end, or ends as RLE or a bracketed matrix does."""
    is_text = isinstance(source, str) and ("\n" in source or source.rstrip().endswith(("!", "]")))
    if isinstance(source, bytes) or (is_text and not os.path.exists(source)):
        data = os.fsencode(source)
        return context.make(lib.pattern_free, lib.pattern_parse, b"<text>", data, len(data))
    return context.make(lib.pattern_free, lib.pattern_load, c_string(source))


def _number_of(seed: Seed) -> Optional[int]:
    return int(seed.integers(2**63 - 1)) if isinstance(seed, np.random.Generator) else seed


def _check_single_step(rule: Rule, steps: int, seed: Seed, generation: Optional[int]) -> None:
    """In a loop of single steps, each would be taken as the first."""
    if steps != 1 or generation is not None or not lib.rule_uses_generation(rule._handle):
        return
    if not lib.rule_has_chance(rule._handle):
        warn(Diagnostic("warning", "usage", f"a step of {rule.name} depends on its generation, "
                        "which is taken as 0", "give generation=, or use a World"))
    elif seed is not None and not isinstance(seed, np.random.Generator):
        raise refusal("usage", "in a loop, a fixed seed would draw the same numbers in every step; "
                               "give generation= too, or a NumPy Generator as the seed")


def _step_once(array: Any, rule: Rule, wraps: bool) -> Cells:
    """Bytes are not looked at here, since the library checks them as it reads them."""
    is_ready = isinstance(array, np.ndarray) and array.ndim == 2 and array.size > 0 \
        and array.dtype == np.uint8
    cells = np.ascontiguousarray(array if is_ready else as_states(array, 2, rule.n_states))
    later = np.empty_like(cells)
    try:
        context.call(lib.step_cells, rule._handle, *cells.shape[::-1], wraps, cells.ctypes.data,
                     later.ctypes.data)
    except InputError:
        as_states(cells, 2, rule.n_states)  # which names a bad cell by its index
        raise
    return later


def step(array: npt.ArrayLike, rule: RuleLike = "B3/S23", steps: int = 1,
         grid: Optional[str] = None, seed: Seed = None, generation: Optional[int] = None,
         layers: Optional[Layers] = None) -> Cells:
    """A new array with the cells after some steps. "P" has dead edges, and "T" wraps round. The
    grid is "P" unless one is given here or after the rule's name.

    Masked cells are outside the map, and stay masked. The result is larger than the array only
    if the grid is. `generation` is the one that the array shows, which matters to a rule with a
    period or with chance. `layers` has an array or a path for each layer of the rule.
    """
    rule = as_rule(rule)
    rule, grid = rule._without_grid(), rule._grid_unless(grid) or "P"
    _check_single_step(rule, steps, seed, generation)
    context.set_seed(_number_of(seed))
    if whole(steps, "steps") == 1 and grid in ("P", "T") and not (
            generation or layers or is_masked(array)):
        return _step_once(array, rule, grid == "T")
    pattern = pattern_of(array, rule.n_states, grid)
    give_layers(pattern, layers or {})
    if generation:
        context.call(lib.pattern_set_generation, pattern, whole(generation, "the generation"))
    context.call(lib.pattern_step, pattern, rule._handle, steps)
    cells = cells_of(pattern, frame_of(pattern))
    stays_masked = is_masked(array) and not is_masked(cells)
    return masked(cells, False) if stays_masked else cells


def step_frame(frame: Any, rule: RuleLike = "B3/S23", steps: int = 1, column: str = "state",
               contiguity: str = "queen", seed: Seed = None,
               generation: Optional[int] = None, layers: Optional[Layers] = None) -> Cells:
    """The state of each row of a GeoDataFrame after some steps. The frame is not changed.

    A layer that is not in `layers` is the column of its name.
    """
    rule = as_rule(rule)
    _check_single_step(rule, steps, seed, generation)
    world = World(frame, rule, None, seed, column, contiguity, generation, layers)
    return world.step(steps).array()


class World:
    """A pattern under a rule, with an engine that stays ready between steps.

    `start` is an array, a GeoDataFrame, a path, the name of a shipped pattern, or the text or
    bytes of a pattern file. The rule and grid are the pattern's own unless given; those of an
    array are Life and "P". `column` and `contiguity` ("queen" or "rook") are for a frame or
    a GeoJSON map.

    `layers` has an array or a path for each layer of the rule; a frame's columns and a map's
    properties stand in for the rest. With `neighbors`, a list of indexes for each cell, the cells
    are one row of states on that graph.
    """

    def __init__(self, start: Any, rule: Optional[RuleLike] = None, grid: Optional[str] = None,
                 seed: Seed = None, column: str = "state", contiguity: str = "queen",
                 generation: Optional[int] = None, layers: Optional[Layers] = None,
                 neighbors: Any = None) -> None:
        graph = None if neighbors is None else as_graph(neighbors)
        given = None if rule is None else as_rule(rule)
        if given:
            given, grid = given._without_grid(), given._grid_unless(grid)
        if isinstance(start, (str, bytes, os.PathLike)) and graph is None:
            # The rule's symbols and colours say which state is which in a picture.
            with tempfile.TemporaryDirectory() as folder, context.settings(
                    {"rule": given and given._operand(folder), "grid": grid,
                     "attribute": None if column == "state" else column,
                     "contiguity": None if contiguity == "queen" else contiguity}):
                pattern, grid = _read(start), None
        else:
            given = given or as_rule("B3/S23")
            is_frame = hasattr(start, "geometry")
            if is_frame:
                layers = {**_columns_for(given, start), **(layers or {})}
            if graph is not None:
                pattern = pattern_on_graph(start[column] if is_frame else start, given.n_states,
                                           graph)
            elif is_frame:
                pattern = _map_of(start, given.n_states, column, contiguity)
            else:
                pattern, grid = pattern_of(start, given.n_states, grid or "P"), None
        if grid is not None:
            context.call(lib.pattern_set_grid, pattern, c_string(grid))
        if generation is not None:
            context.call(lib.pattern_set_generation, pattern, whole(generation, "the generation"))
        give_layers(pattern, layers or {})
        self._open(pattern, given, _number_of(seed), graph)

    def _open(self, pattern: c_void_p, rule: Optional[Rule], seed: Optional[int],
              graph: Optional[Graph] = None) -> "World":
        self._seed, self._graph = seed, graph
        self._lock = threading.RLock()
        self._begin(pattern, rule)
        return self

    @classmethod
    def random(cls, shape: tuple[int, int], weights: Union[float, Mapping[Any, float]] = 0.5,
               rule: RuleLike = "B3/S23", grid: Optional[str] = None, seed: Seed = None,
               layers: Optional[Layers] = None) -> "World":
        """A world of (rows, columns) cells, filled as `cellwright new --random` would.

        `weights` is the share of live cells, or a weight for each state by its number or name. The
        seed is that of the fill, and of the rule's chance.
        """
        rule, number = as_rule(rule), _number_of(seed)
        with tempfile.TemporaryDirectory() as folder, context.settings(
                {"size": tuple(shape)[::-1], "random": weights, "rule": rule._operand(folder),
                 "grid": rule._grid_unless(grid) or "P", "seed": number}):
            pattern = context.make(lib.pattern_free, lib.pattern_new)
        give_layers(pattern, layers or {})
        return cls.__new__(cls)._open(pattern, rule._without_grid(), number)

    def _begin(self, pattern: c_void_p, rule: Optional[Rule]) -> None:
        context.set_seed(self._seed)
        self._handle = context.make(lib.world_free, lib.world_new, pattern,
                                    rule._handle if rule else None)
        self._rule = rule._without_grid() if rule else Rule._around(
            context.make(lib.rule_free, lib.world_rule, self._handle))

    @property
    def rule(self) -> Rule:
        """Assigning one goes on from the present cells, which become the start."""
        return self._rule

    @rule.setter
    def rule(self, rule: RuleLike) -> None:
        given = as_rule(rule)
        with self._lock:
            pattern = self._pattern()
            if grid := given._grid_unless(None):
                pattern = context.make(lib.pattern_free, lib.pattern_copy, pattern)
                context.call(lib.pattern_set_grid, pattern, c_string(grid))
            self._begin(pattern, given._without_grid())

    @property
    def layers(self) -> Mapping[str, npt.NDArray[np.float64]]:
        """Copies, which cannot be changed. Assigning replaces the layers that are named, and goes
        on from the present cells, which become the start."""
        with self._lock:
            layers = layers_of(self._pattern())
        for numbers in layers.values():
            numbers.flags.writeable = False
        return types.MappingProxyType(layers)

    @layers.setter
    def layers(self, layers: Layers) -> None:
        with self._lock:
            pattern = context.make(lib.pattern_free, lib.pattern_copy, self._pattern())
            give_layers(pattern, layers)
            self._begin(pattern, self.rule)

    def _pattern(self) -> c_void_p:
        """It lasts until the next call on the world, so hold the lock."""
        pattern = c_void_p()
        context.call(lib.world_pattern, self._handle, byref(pattern))
        return pattern

    def _figure(self, function: Any) -> int:
        figure = c_int64()
        with self._lock:
            context.call(function, self._pattern(), byref(figure))
        return figure.value

    def step(self, steps: int = 1) -> "World":
        """After Ctrl-C the world is at some whole generation."""
        with self._lock:
            context.call(lib.world_step, self._handle, whole(steps, "steps"))
        return self

    def step_until(self, event: str, limit: int = 100_000) -> bool:
        """Steps until the first "repeat", or until the world is "empty". False if the limit came
        first."""
        has_come = c_bool()
        with self._lock:
            context.call(lib.world_step_until, self._handle, c_string(event),
                         whole(limit, "the limit"), byref(has_come))
        return has_come.value

    def transformed(self, *, crop: Optional[tuple[int, int, int, int]] = None,
                    rotate: Optional[int] = None, flip: Optional[str] = None,
                    move: Optional[tuple[int, int]] = None,
                    map: Optional[Mapping[Any, Any]] = None, lossy: bool = False) -> "World":
        """A new world, changed as by these options of `cellwright convert`. Layers are cropped and
        turned with the grid."""
        with self._lock:
            pattern = context.make(lib.pattern_free, lib.pattern_copy, self._pattern())
        with tempfile.TemporaryDirectory() as folder, context.settings(
                {"crop": crop and tuple(crop), "rotate": rotate, "flip": flip,
                 "move": move and tuple(move), "map": map, "lossy": lossy,
                 "rule": self.rule._operand(folder)}):
            context.call(lib.pattern_transform, pattern)
        return World.__new__(World)._open(pattern, self.rule, self._seed, self._graph)

    def rewind(self, steps: int = 1) -> "World":
        """Goes back, but not past the start or the last `paste`."""
        with self._lock:
            context.call(lib.world_rewind, self._handle, whole(steps, "steps"))
        return self

    @property
    def generation(self) -> int:
        return self._figure(lib.pattern_generation)

    @property
    def population(self) -> int:
        return self._figure(lib.pattern_population)

    @property
    def frame(self) -> tuple[int, int, int, int]:
        """The x, y, width and height of what `array()` gives."""
        with self._lock:
            area = frame_of(self._pattern())
        return area.x, area.y, area.width, area.height

    def array(self, area: Optional[tuple[int, int, int, int]] = None) -> Cells:
        """The cells of the frame or of an area (x, y, width, height), or each feature's state."""
        with self._lock:
            pattern = self._pattern()
            features = features_of(pattern) if area is None else None
            if features is not None:
                return features
            return cells_of(pattern, rect_of(*area) if area else frame_of(pattern))

    def __array__(self, dtype: Any = None, copy: Optional[bool] = None) -> npt.NDArray[Any]:
        return np.asarray(self.array(), dtype)

    def paste(self, cells: npt.ArrayLike, x: int, y: int) -> "World":
        """Replaces the cells of a rectangle whose top-left is at x, y."""
        states = as_states(cells, 2, self.rule.n_states)
        with self._lock:
            context.call(lib.world_from_buffer, self._handle, layout_of(states, x, y),
                         states.ctypes.data)
        return self

    def populations(self, steps: int = 0) -> npt.NDArray[np.int64]:
        """Takes some steps, and gives a row for now and for each of them, with a column for each
        state. State 0 is counted only on a finite grid, and is -1 elsewhere."""
        rows = np.empty((whole(steps, "steps") + 1, self.rule.n_states), np.int64)
        counts = np.empty(256, np.int64)
        with self._lock:
            for index, row in enumerate(rows):
                context.call(lib.world_count, self.step(index > 0)._handle, counts.ctypes.data)
                row[:] = counts[:row.size]
        return rows

    def explain(self, x: Optional[int] = None, y: Optional[int] = None, *,
                row: Optional[int] = None, column: Optional[int] = None,
                index: Optional[int] = None) -> str:
        """Why a cell gets its next state. Give x and y, for which 0, 0 is the middle of a bounded
        grid, or else the cell's place in `array()`: its row and column, or on a map or a graph
        its index."""
        with self._lock:
            if index is not None:
                across, down = c_int64(), c_int64()
                context.call(lib.pattern_locate_feature, self._pattern(),
                             min(whole(index, "the index"), 2**62), byref(across), byref(down))
                x, y = across.value, down.value
            elif row is not None and column is not None:
                x, y = self.frame[0] + column, self.frame[1] + row
            if x is None or y is None or max(abs(x), abs(y)) > 2**60:
                raise refusal("usage", "give x and y, row= and column=, or index=, within 2**60")
            return context.make(lib.text_free, lib.world_explain, self._handle, x, y, TEXT).text()

    def identify(self, limit: int = 100_000) -> dict[str, Any]:
        """What `cellwright identify --json` gives. The world stays where it is."""
        with self._lock:
            answer = context.make(lib.text_free, lib.world_identify, self._handle,
                                  whole(limit, "the limit"), JSON)
        return dict(json.loads(answer.text()))

    def save(self, path: Path, format: Optional[str] = None) -> None:
        """In the format that is named, or else in that of the extension."""
        with self._lock:
            context.call(lib.pattern_save, self._pattern(), format and c_string(format),
                         c_string(path))

    def text(self, format: str = "rle") -> str:
        with self._lock:
            return context.make(lib.text_free, lib.pattern_write, self._pattern(),
                                c_string(format)).text()

    def render(self, format: str = "png", steps: int = 0, every: int = 1, scale: int = 0,
               delay: int = 100, strip: bool = False) -> bytes:
        """The file that `cellwright render` writes. The world stays where it is."""
        picture = Picture(c_string(format), whole(steps, "steps"), whole(every, "every"),
                          min(whole(scale, "the scale"), 2**31),
                          min(whole(delay, "the delay"), 2**31), strip)
        answer, length = Owned(lib.text_free), c_size_t()
        with self._lock:
            context.call(lib.world_render, self._handle, byref(picture), byref(answer),
                         byref(length))
        return ctypes.string_at(answer, length.value)

    def _describe(self) -> dict[str, Any]:
        answer = context.make(lib.text_free, lib.world_describe, self._handle)
        return dict(json.loads(answer.text()))

    def _file_in(self, folder: str, usual: str = "rle") -> pathlib.Path:
        """Saves the cells in the format that keeps most of them, and warns of no losses."""
        about = self._describe()
        ending = {"map": "geojson", "raster": "tif"}.get(about["space"],
                                                         "mc" if about["tree"] else usual)
        path = pathlib.Path(tempfile.mkdtemp(dir=folder), f"world.{ending}")
        context.ask(lib.pattern_save, self._pattern(), None, c_string(path))
        return path

    def _beyond_file(self) -> dict[str, Any]:
        """The settings for what the world's file cannot hold. A rule's name is not enough, since
        it may mean another rule in that file's folder."""
        about = self._describe()
        return {"rule": self.rule} if about["space"] != "raster" else {
            "rule": self.rule, "grid": about["grid"][1:] or "infinite",
            "generation": about["generation"] or None, "seed": about["seed"]}

    def _has_margin(self, about: Mapping[str, Any]) -> bool:
        """Whether the dead cells round a pattern on the open plane are worth keeping."""
        if about["grid"] or about["tree"] or not about["frame"]:
            return False
        return self.frame[2] * self.frame[3] <= 2**26 and not is_masked(self.array())

    def __getstate__(self) -> dict[str, Any]:
        """The present cells become the copy's start."""
        with self._lock, tempfile.TemporaryDirectory() as folder:
            about = self._describe()
            state: dict[str, Any] = {
                "rule": self.rule, "graph": self._graph, "layers": dict(self.layers),
                "seed": self._seed if about["seed"] is None else int(about["seed"]),
                "settings": {"generation": about["generation"]}}
            if self._graph:
                return {**state, "cells": self.array()}
            path = self._file_in(folder, "npy" if self._has_margin(about) else "rle")
            if path.suffix in (".tif", ".npy"):
                state["settings"].update(grid=about["grid"][1:] or "infinite",
                                         position=self.frame[:2])
            return {**state, "cells": path.read_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["graph"]:
            pattern = pattern_on_graph(state["cells"], state["rule"].n_states, state["graph"])
            context.call(lib.pattern_set_generation, pattern, int(state["settings"]["generation"]))
        else:
            with context.settings(state["settings"]):
                pattern = _read(state["cells"])
        give_layers(pattern, state["layers"])
        self._open(pattern, state["rule"], state["seed"], state["graph"])

    def _repr_html_(self) -> Optional[str]:
        """The workbench. Where there can be none, a notebook falls back on the picture."""
        try:
            page = html.escape(self.render("html").decode())
        except Error:
            return None
        return (f'<iframe srcdoc="{page}" sandbox="allow-scripts allow-downloads" '
                'title="cellwright" style="width:100%;height:44rem;border:0"></iframe>')

    def _repr_png_(self) -> bytes:
        return self.render("png")

    def __repr__(self) -> str:
        return f"<cellwright.World under {self.rule.name}, at generation {self.generation}>"
