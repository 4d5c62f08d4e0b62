"""The installed package. Expected cells come from plain NumPy, or are published."""

import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import cellwright
import geopandas
import numpy as np
import pytest
from shapely.geometry import Polygon, box

DOC = Path(__file__).parents[2] / "doc"
SOUP = np.random.default_rng(1).integers(2, size=(23, 31))


def life(cells, mode="constant"):
    padded = np.pad(np.asarray(cells, int), 1, mode)
    count = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum((2, 3))
    return (count == 3) | ((count == 4) & (padded[1:-1, 1:-1] == 1))


@pytest.mark.parametrize("array", [
    SOUP, SOUP.tolist(), SOUP == 1, SOUP.astype(">i2"), SOUP.astype(float), SOUP.astype(object),
    SOUP.astype(np.uint8).T, SOUP.astype(np.uint8)[::-2, 3::3], np.broadcast_to(SOUP[0], (4, 31))])
def test_any_array(array):
    later = cellwright.step(array, "Life")
    assert later.dtype == np.uint8 and np.array_equal(later, life(array))
    assert np.array_equal(cellwright.step(array, steps=2, grid="T"),
                          life(life(array, "wrap"), "wrap"))


@pytest.mark.parametrize("isa", ["portable", "ssse3", "avx2", "avx512"])
def test_one_step_of_arrays_of_many_sizes(isa):
    with cellwright._context.context.settings({"isa": isa}):
        rule = cellwright.Rule("B3/S23")
    for shape in (32, 1), (33, 7), (40, 63), (64, 64), (65, 129), (100, 200):
        cells = np.random.default_rng(4).integers(2, size=shape, dtype=np.uint8)
        assert np.array_equal(cellwright.step(cells, rule), life(cells))
        assert np.array_equal(cellwright.step(cells, rule, grid="T"), life(cells, "wrap"))
        cells[-1, -1] = 2
        with pytest.raises(ValueError, match=rf"cell \[{shape[0] - 1}, {shape[1] - 1}\]"):
            cellwright.step(cells, rule)


@pytest.mark.parametrize("rule", ["B2-a/S12", "B2/S34H", "B13/S02V", "B03/S23", "W110", "Critters",
                                  "R2,C0,S7-12,B8-10"])
def test_one_step_of_an_array_is_that_of_a_world(rule):
    cells = np.tile(SOUP[:20, :30], (2, 3))
    for grid in "PT":
        assert np.array_equal(cellwright.step(cells, rule, grid=grid, generation=0),
                              cellwright.World(cells, rule, grid).step().array())


@pytest.mark.parametrize("value", [2, -1, 256, 257, 0.5, np.nan, None, 2**70])
def test_a_value_that_is_no_state_is_named(value):
    with pytest.raises(ValueError, match=r"cell \[1, 2\]") as caught:
        cellwright.step([[0, 0, 0], [0, 0, value]])
    assert pickle.loads(pickle.dumps(caught.value)).code == "state-range"


@pytest.mark.parametrize("call", [
    lambda: cellwright.step([1, 0]), lambda: cellwright.step(SOUP, steps=-1),
    lambda: cellwright.step(SOUP, "Nonesuch"), lambda: cellwright.step(SOUP, grid="Q"),
    lambda: cellwright.World(SOUP).explain(99, 0), lambda: cellwright.World(SOUP).text("npy")])
def test_refusals(call):
    with pytest.raises(cellwright.InputError):
        call()


def test_masked_cells_are_outside():
    mask = np.random.default_rng(2).random(SOUP.shape) < 0.2
    expected = SOUP & ~mask
    for _ in range(5):
        expected = life(expected) & ~mask
    array = np.ma.MaskedArray(np.where(mask, -9999, SOUP), mask)
    later = cellwright.step(array, steps=5)
    assert np.array_equal(later.mask, mask) and np.array_equal(later.data, expected)
    assert cellwright.World(array).populations(5)[-1].tolist() == [
        (~mask & ~expected).sum(), expected.sum()]


def test_diagnostics_have_their_place(tmp_path):
    with pytest.raises(cellwright.InputError) as caught:
        cellwright.Rule.from_text("@RULE A\n@LOGIC\nstates a b\na -> c\n")
    assert (caught.value.code, caught.value.line, caught.value.column) == ("bad-logic", 4, 6)
    with pytest.raises(OSError):
        cellwright.World(tmp_path / "absent.rle")
    with pytest.warns(cellwright.CellwrightWarning) as told:
        cellwright.World(np.ma.masked_equal(SOUP, 1)).text("matrix")
    assert (told[0].message.code, told[0].filename) == ("lossy", __file__)


@pytest.mark.parametrize("name", ["a.mc", "a.npy", "a.png", "a.asc", "a.pgm"])
def test_saving(tmp_path, name):
    cellwright.World(SOUP).step().save(tmp_path / name)
    assert np.array_equal(cellwright.World(tmp_path / name).array(), life(SOUP))
    if name == "a.npy":
        assert np.array_equal(np.load(tmp_path / name), life(SOUP))


@pytest.mark.parametrize("kind", ["?", "i1", ">u2", "<i4", "u8", "f2", ">f4", "f8"])
def test_files_from_numpy(tmp_path, kind):
    cells = np.asfortranarray(SOUP * np.arange(31), kind)
    np.save(tmp_path / "a.npy", cells)
    assert np.array_equal(cellwright.World(tmp_path / "a.npy", "/2/40").array(), cells)


def test_a_world():
    world = cellwright.World("bo$2bo$3o!")
    assert world.identify()["apgcode"] == "xq4_153"
    assert world.step(400).frame == (100, 100, 3, 3) and world.rewind(4).generation == 396
    if Path(cellwright.__file__).with_name("workbench.html").exists():
        assert world._repr_html_().startswith('<iframe srcdoc="&lt;!DOCTYPE')
    else:
        assert world._repr_html_() is None
    assert world._repr_png_().startswith(b"\x89PNG")
    assert cellwright.World("r-pentomino").step(1103).population == 116


def test_a_seed_repeats_a_run():
    runs = [cellwright.step(SOUP, "ForestFire", 50, seed=seed) for seed in (1, 1, 2)]
    assert np.array_equal(runs[0], runs[1]) and not np.array_equal(runs[0], runs[2])
    world = cellwright.World(SOUP, "ForestFire", seed=1)
    world.populations(50)
    assert np.array_equal(world.array(), runs[0])


def test_ctrl_c_from_a_thread_that_runs_meanwhile():
    world = cellwright.World(np.tile(SOUP, (9, 9)), "B2/S", grid="T")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(10**15)
    reached = world.generation
    assert 0 < reached < 10**15 and world.step(20).generation == reached + 20


def test_ctrl_c_stops_a_question_about_rules():
    first, second = cellwright.Rule("JvN29"), cellwright.Rule("Nobili32")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        while True:
            first.diff(second)
    assert first.diff(first)["equal"]


def test_a_grid_after_a_rules_name_gives_way():
    world = cellwright.World(SOUP, "Life:T31,23").transformed(rotate=90)
    assert np.array_equal(world.step().array(), life(np.rot90(SOUP, -1), "wrap"))
    assert np.array_equal(pickle.loads(pickle.dumps(world)).array(), world.array())
    assert np.array_equal(cellwright.step(SOUP, "Life:T31,23"), life(SOUP, "wrap"))
    assert np.array_equal(cellwright.step(SOUP, "Life:T31,23", grid="P"), life(SOUP))
    assert cellwright.World("glider", "Life:T10,10", "T20,20").frame == (-10, -10, 20, 20)


def test_a_picture_is_read_in_the_rules_symbols(tmp_path):
    path = tmp_path / "Holes (1).rule"
    path.write_text('@RULE Holes\n@LOGIC\nstates 2\nsymbols "#."\n1 -> 1\n')
    assert cellwright.World("..#\n#..\n", path).array().tolist() == [[1, 1, 0], [0, 1, 1]]


def test_a_command_gets_a_worlds_grid_and_rule(tmp_path):
    glider = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    found = cellwright.perform("identify", cellwright.World(glider, grid="infinite"))
    assert "kind: spaceship" in found.text
    cellwright.World(SOUP).save(tmp_path / "soup.asc")
    raster = cellwright.World(tmp_path / "soup.asc", "B03/S23", "T")
    text = cellwright.perform("run", raster, to="matrix").text
    assert np.array_equal(np.loadtxt(text.splitlines()), raster.step().array())


def test_an_embedded_rule_is_kept_until_another_of_its_name_is_given():
    text = "@RULE Mine\n@LOGIC\nstates 2\n1 -> {}\n"
    world = cellwright.World("x = 1, y = 1, rule = Mine\no!\n" + text.format(1))
    assert "1 -> 1" in pickle.loads(pickle.dumps(world.transformed(rotate=90))).text()
    world.rule = cellwright.Rule.from_text(text.format(0))
    assert "1 -> 1" not in world.text()


def test_a_copy_of_an_array_whose_gliders_have_flown_far():
    cells = np.zeros((9, 9), int)
    cells[6:, 6:] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    world = cellwright.World(cells + cells[::-1, ::-1], grid="infinite").step(10**6)
    assert pickle.loads(pickle.dumps(world)).text() == world.text()


@pytest.mark.parametrize("bend", [0, 0.3])
def test_frames(bend):
    corners = np.dstack(np.mgrid[:24, :32]) + np.random.default_rng(3).random((24, 32, 2)) * bend
    frame = geopandas.GeoDataFrame({"state": SOUP.ravel()}, geometry=[
        Polygon(corners[[y, y + 1, y + 1, y], [x, x, x + 1, x + 1]])
        for y, x in np.ndindex(23, 31)])
    assert np.array_equal(cellwright.step_frame(frame, "Life"), life(SOUP).ravel())
    frame["state"] *= np.arange(len(frame)) % 4 + 1
    on_grid = cellwright.step(frame["state"].values.reshape(23, 31), "QuadLife", 3)
    assert np.array_equal(cellwright.step_frame(frame, "QuadLife", 3), on_grid.ravel())
    frame["state"] = SOUP.ravel()
    assert np.array_equal(cellwright.step_frame(frame, "B1/S", contiguity="rook"),
                          cellwright.step(SOUP, "B1/SV").ravel())


def test_polygons_that_touch_without_a_vertex():
    frame = geopandas.GeoDataFrame({"state": [1, 0]}, geometry=[box(0, 0, 4, 1), box(1, 1, 2, 2)])
    assert cellwright.step_frame(frame, "B1/S").tolist() == [0, 1]


def test_verify(tmp_path):
    published = Path(cellwright.__file__).parent / "patterns/golf/published.yaml"
    assert len(cellwright.verify(published).cases) == 3
    (tmp_path / "a.yaml").write_text("cases: [{name: wrong, start: glider, expect: {1: empty}}]")
    report = cellwright.verify(tmp_path)
    assert not report and report.failures[0].name == "wrong"


def test_the_manual():
    failed, tried = doctest.testfile(str(DOC / "python.md"), module_relative=False)
    assert tried > 0 and failed == 0


@pytest.mark.parametrize("script, argument, says", [
    ("zones.py", "zones.png", "ForestFire 1264 zones"), ("window.py", "3", "at generation 3")])
def test_the_examples(tmp_path, script, argument, says):
    assert says in subprocess.check_output(
        [sys.executable, DOC / "examples" / script, argument], cwd=tmp_path, text=True,
        env={**os.environ, "SDL_VIDEODRIVER": "dummy", "MPLBACKEND": "agg"})


def test_a_grid_with_a_size_leaves_the_cells_in_place():
    for grid in "T31,23", "P31,23":
        assert np.array_equal(cellwright.step(SOUP, grid=grid), cellwright.step(SOUP, grid=grid[0]))


def test_a_world_goes_on_under_the_rule_that_is_assigned():
    world = cellwright.World(SOUP).step()
    world.rule = "B/S012345678"
    assert np.array_equal(world.step(3).array(), life(SOUP)) and world.generation == 4


def test_the_grid_of_an_assigned_rule_has_the_size_of_the_world():
    world = cellwright.World(SOUP)
    world.rule = "Life:T"
    assert np.array_equal(world.step(2).array(), cellwright.step(SOUP, "Life", 2, grid="T"))


def test_steps_in_a_loop_do_not_repeat_their_draws():
    rule = cellwright.Rule.from_text("@RULE Rain\n@LOGIC\nstates 2\n0 -> 1 if chance(0.1)\n")
    numbered = drawn = dry = np.zeros((40, 40), int)
    generator = np.random.default_rng(1)
    for generation in range(9):
        numbered = cellwright.step(numbered, rule, seed=7, generation=generation)
        drawn = cellwright.step(drawn, rule, seed=generator)
    assert np.array_equal(numbered, cellwright.step(dry, rule, 9, seed=7)) and drawn.mean() > 0.5
    with pytest.raises(ValueError, match="generation="):
        cellwright.step(dry, rule, seed=7)
    with pytest.warns(cellwright.CellwrightWarning, match="depends on its generation"):
        cellwright.step(dry, "Critters")


def test_what_would_be_wrong_is_refused(tmp_path):
    world = cellwright.World("glider")
    for call in (lambda: world.save(tmp_path / "x.gif"), lambda: world.paste([[1]], 2**64, 0),
                 lambda: world.array((2**64, 0, 3, 3))):
        with pytest.raises(cellwright.InputError):
            call()
    assert not list(tmp_path.iterdir()) and world.population == 5


def test_a_rule_in_the_current_folder_comes_before_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cellwright.step(SOUP, "GoLF").any()
    Path("GoLF.rule").write_text("@RULE GoLF\n@LOGIC\nstates 2\nany -> 0\n")
    assert not cellwright.step(SOUP, "GoLF").any()
