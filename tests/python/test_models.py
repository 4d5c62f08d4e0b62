"""Parameters, layers, graphs and pickling. Expected cells come from plain NumPy."""

import copy
import doctest
import multiprocessing
import pickle
from pathlib import Path

import cellwright
import geopandas
import numpy as np
import pandas
import pytest
from shapely.geometry import box

DOC = Path(__file__).parents[2] / "doc"
FUEL = np.random.default_rng(1).random((6, 9))
BARE = np.zeros(FUEL.shape, int)
SOUP = np.random.default_rng(2).integers(2, size=FUEL.shape)
CUT = "@RULE Cut\n@LOGIC\nstates 2\nparam cut = 0.5\nlayer fuel\nany -> fuel > cut\n"
SPREAD = "@RULE Spread\n@LOGIC\nstates 2\nlayer fuel\nany -> chance(fuel * (1 + count(1)) / 4)\n"
HEADER = "ncols 9\nnrows 6\nxllcorner 700\nyllcorner 50\ncellsize 30\nNODATA_value -1"


def cut(**parameters):
    return cellwright.Rule.from_text(CUT, **parameters)


def frame_of_squares(count):
    """The rows are not in reading order."""
    order = np.random.default_rng(3).permutation(FUEL.size)[:count]
    return geopandas.GeoDataFrame(
        {"state": SOUP.ravel()[order], "fuel": FUEL.ravel()[order]},
        geometry=[box(i % 9, -(i // 9), i % 9 + 1, 1 - i // 9) for i in order])


@pytest.mark.parametrize("fuel", [
    FUEL, FUEL.tolist(), np.asfortranarray(FUEL), FUEL.astype(">f4"), FUEL > 0.3,
    (FUEL * 9 - 4).astype("i1"), (FUEL * 1e10 - 5e9).astype(int), pandas.DataFrame(FUEL)])
def test_a_layer_of_any_type(tmp_path, fuel):
    np.save(tmp_path / "fuel.npy", fuel)
    from_file = cellwright.World(BARE, cut(), layers={"fuel": tmp_path / "fuel.npy"})
    assert np.array_equal(from_file.layers["fuel"], np.asarray(fuel, float))
    world = cellwright.World(BARE, cut(cut=np.float32(0.25)), layers={"fuel": fuel})
    assert np.array_equal(world.layers["fuel"], np.asarray(fuel, float))
    assert np.array_equal(world.step().array(), np.asarray(fuel) > 0.25)


@pytest.mark.parametrize("layers, code, says", [
    ({}, "missing-layer", "fuel"), ({"fuel": FUEL.T}, "bad-layer", "6 cells wide"),
    ({"fuel": np.where(FUEL == FUEL[2, 4], np.nan, FUEL)}, "bad-layer", "row 3, column 5"),
    ({"fuel": np.ma.masked_equal(FUEL, FUEL[0, 1])}, "bad-layer", "row 1, column 2"),
    ({"fuel": FUEL.astype(str)}, "bad-layer", "real numbers")])
def test_a_bad_layer(layers, code, says):
    with pytest.raises(cellwright.InputError, match=says) as caught:
        cellwright.step(BARE, cut(), layers=layers)
    assert caught.value.code == code


def test_a_layer_is_widened_as_it_is_read():
    fuel = np.repeat([7, -300, 0.5, 0.1], 3000).reshape(3, -1)
    world = cellwright.World(np.zeros(fuel.shape, int), cut(), layers={"fuel": fuel})
    assert np.array_equal(world.layers["fuel"], fuel)


def test_a_layer_needs_no_number_off_the_map():
    mask = FUEL < 0.2
    later = cellwright.step(np.ma.MaskedArray(BARE, mask), cut(),
                            layers={"fuel": np.ma.MaskedArray(FUEL, mask)})
    assert np.array_equal(later.data, FUEL > 0.5)


def test_keywords_add_to_the_parameters_in_a_name(tmp_path):
    path = tmp_path / "Sum.rule"
    path.write_text("@RULE Sum\n@LOGIC\nstates 9\nparam a = 0\nparam b = 0\nany -> a + b\n")
    assert cellwright.step([[0]], cellwright.Rule(f"{path}(a=2)", b=3)) == 5
    with pytest.raises(cellwright.InputError, match="given twice"):
        cellwright.Rule(f"{path}(a=2)", a=3)


@pytest.mark.parametrize("parameters", [{"cot": 0.5}, {"cut": None}, {"cut": 'a"'}])
def test_a_bad_parameter(parameters):
    with pytest.raises(cellwright.InputError):
        cut(**parameters)


@pytest.mark.parametrize("count", [54, 40])
def test_a_column_is_a_layer(count):
    frame = frame_of_squares(count)
    assert np.array_equal(cellwright.step_frame(frame, cut(cut=1e-05)), frame["fuel"] > 1e-05)
    assert np.array_equal(cellwright.step_frame(frame, cut()), frame["fuel"] > 0.5)
    frame["fuel"] = pandas.array([None] + [1] * (count - 1), "Int64")
    with pytest.raises(cellwright.InputError, match="no number"):
        cellwright.step_frame(frame, cut())


def test_layers_stay_with_their_cells(tmp_path):
    np.save(tmp_path / "bare.npy", BARE)
    world = cellwright.World(tmp_path / "bare.npy", cut(), layers={"fuel": FUEL})
    x, y = world.frame[:2]
    for change, expected in [({"rotate": 90}, np.rot90(FUEL, -1)),
                             ({"rotate": 270}, np.rot90(FUEL)), ({"flip": "x"}, FUEL[:, ::-1]),
                             ({"crop": (x + 2, y + 1, 5, 3)}, FUEL[1:4, 2:7])]:
        assert np.array_equal(world.transformed(**change).step().array(), expected > 0.5), change
    with pytest.raises(cellwright.InputError, match="against the layers"):
        world.transformed(move=(1, 0))
    assert np.array_equal(world.step(3).rewind(2).array(), FUEL > 0.5)
    world.layers = {"fuel": 1 - FUEL}
    assert np.array_equal(world.step().array(), FUEL < 0.5) and world.generation == 2
    world.rule = cut(cut=0.9)
    assert np.array_equal(world.step().array(), 1 - FUEL > 0.9)


@pytest.mark.parametrize("count", [54, 40])
def test_a_row_of_a_frame_is_explained(count):
    frame = frame_of_squares(count)
    world = cellwright.World(frame, cut())
    for index, (state, fuel) in enumerate(zip(frame["state"], frame["fuel"])):
        assert f"{state} becomes {int(fuel > 0.5)}" in world.explain(index=index)
    with pytest.raises(cellwright.InputError, match=f"no feature {count}"):
        world.explain(index=count)


@pytest.mark.filterwarnings("ignore:.*could not be tried")
def test_a_turned_layer_is_not_asked_for_by_its_old_file(tmp_path):
    np.save(tmp_path / "fuel.npy", FUEL)
    world = cellwright.World(SOUP, cellwright.Rule.from_text(SPREAD), seed=1,
                             layers={"fuel": tmp_path / "fuel.npy"})
    with pytest.warns(cellwright.CellwrightWarning, match="layer=fuel=FILE"):
        world.transformed(rotate=180, lossy=True).step(2).save(tmp_path / "turned.npy")


def test_a_directed_graph():
    lists = [np.random.default_rng(i).choice(54, i % 20, replace=False) for i in range(54)]
    rule = cellwright.Rule.from_text(
        "@RULE Sway\n@LOGIC\nstates 2\nlayer fuel\nany -> sum(it * fuel(it)) > neighbors / 4.0\n")
    cells, fuel = SOUP.ravel(), FUEL.ravel()
    expected = [(cells * fuel)[each].sum() > len(each) / 4 for each in lists]
    for neighbors in lists, dict(enumerate(lists)):
        world = cellwright.World(cells, rule, neighbors=neighbors, layers={"fuel": fuel})
        assert world.step().array().tolist() == expected


@pytest.mark.parametrize("neighbors", [[[1], [2]], [[-1], []], [[1]], [[0.5], []], {1: [], 2: []}])
def test_a_bad_graph(neighbors):
    with pytest.raises(cellwright.InputError):
        cellwright.World([0, 1], neighbors=neighbors)


def test_every_kind_of_world_is_pickled(tmp_path):
    rule, layers = cellwright.Rule.from_text(SPREAD), {"fuel": FUEL}
    np.savetxt(tmp_path / "a.asc", np.where(FUEL < 0.1, -1, SOUP), "%d", header=HEADER, comments="")
    ring = [[(i + 1) % 54, i - 1 if i else 53] for i in range(54)]
    for world in [cellwright.World("glider"), cellwright.World(SOUP, grid="infinite"),
                  cellwright.World(SOUP, "B01/S2"), cellwright.World(SOUP, "GoLF:T12,12"),
                  cellwright.World("gosper-glider-gun").step(10**4),
                  cellwright.World(np.ma.masked_where(FUEL < 0.1, SOUP), rule, "T", layers=layers),
                  cellwright.World(frame_of_squares(54), rule),
                  cellwright.World(frame_of_squares(40), rule, contiguity="rook"),
                  cellwright.World(SOUP.ravel(), rule, neighbors=ring,
                                   layers={"fuel": FUEL.ravel()}),
                  cellwright.World(tmp_path / "a.asc", rule, "T", layers=layers)]:
        twin = pickle.loads(pickle.dumps(world.step(3)))
        assert (twin.generation, twin.frame) == (world.generation, world.frame)
        assert np.array_equal(twin.step(4).array(), world.step(4).array())
    with pytest.warns(cellwright.CellwrightWarning, match="layer=fuel"):
        assert twin.text("asc").startswith(HEADER) and twin.text("asc") == world.text("asc")
    assert copy.copy(world).step().generation == world.generation + 1


def test_a_pickled_rule_does_not_need_its_file(tmp_path):
    (tmp_path / "Cut.rule").write_text(CUT)
    pickled = pickle.dumps(cellwright.Rule(tmp_path / "Cut.rule", cut=0.8))
    (tmp_path / "Cut.rule").unlink()
    assert np.array_equal(cellwright.step(BARE, pickle.loads(pickled), layers={"fuel": FUEL}),
                          FUEL > 0.8)


def test_a_pickled_rule_keeps_its_base(tmp_path):
    (tmp_path / "Parent.rule").write_text("@RULE Parent\n@LOGIC\nstates 2\nany -> 1 - self\n")
    (tmp_path / "Child.rule").write_text(
        "@RULE Child\n@LOGIC\nbase Parent\nparam n = 1\n1 -> 1 if count(1) < n\n")
    pickled = pickle.dumps(cellwright.Rule(tmp_path / "Child.rule", n=0))
    (tmp_path / "Parent.rule").write_text("@RULE Parent\n@LOGIC\nstates 2\nany -> 0\n")
    assert np.array_equal(cellwright.step(SOUP, pickle.loads(pickled)), 1 - SOUP)


def test_a_command_runs_a_world_under_its_own_rule(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "GoLF.rule").write_text("@RULE GoLF\n@LOGIC\nstates 3\nany -> 0\n")
    summary = cellwright.perform("run", cellwright.World("glider", "GoLF"), to="summary").text
    assert '"population": 0' in summary


def test_the_file_of_a_map_is_read_as_its_frame_is(tmp_path):
    frame = frame_of_squares(54).assign(other=lambda each: 1 - each["state"])
    (tmp_path / "map.geojson").write_text(frame.to_json())
    later = [cellwright.World(start, column="other", contiguity="rook").step().array()
             for start in (frame, tmp_path / "map.geojson")]
    assert np.array_equal(*later)


def test_a_sweep_in_other_processes():
    cuts = [0.2, 0.7]
    worlds = [cellwright.World(BARE, cut(cut=each), layers={"fuel": FUEL}) for each in cuts]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        later = pool.map(cellwright.World.step, worlds)
    assert [each.population for each in later] == [(FUEL > each).sum() for each in cuts]


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    failed, tried = doctest.testfile(str(DOC / "models.md"), module_relative=False)
    assert tried > 0 and failed == 0 and Path("sweep.png").exists()
