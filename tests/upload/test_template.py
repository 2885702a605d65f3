import gzip
import io
import json

import nibabel
import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from fcm_teach import load_table
from fcm_teach.upload import Stop, with_logs
from fcm_teach.upload.template import TemplateButton
from tests.upload.browser import edit, send

VALUES = np.random.default_rng(0).uniform(1, 9, size=(30, 3)).round(2)
FRAME = pd.DataFrame(VALUES, columns=["x", "y", "z"])
CSV = FRAME.to_csv(index=False).encode()
OTHER_CSV = (FRAME + 0.5).to_csv(index=False).encode()


@pytest.fixture
def button(tmp_path):
    button = TemplateButton("table", tmp_path)
    send(button, "first.csv", CSV)
    return button


def get_selector(button, **arguments):
    return button.select_data(button.load_table(**arguments))


def get_features(button, **arguments):
    return button.get_features(button.load_table(**arguments))


def change_ticks(button):
    selector = get_selector(button)
    edit(selector, "row", False, target=29)
    edit(selector, "column", False, target="y")
    edit(selector, "log", True, target="z")
    return FRAME.drop(index=29, columns="y").assign(z=lambda frame: np.log(frame.z))


def test_ticks_survive_run_all_and_restart(button, tmp_path):
    expected = change_ticks(button)
    pd.testing.assert_frame_equal(get_features(button), expected)
    pd.testing.assert_frame_equal(get_features(TemplateButton("table", tmp_path)), expected)


def test_ticks_stay_with_their_file(button):
    expected = change_ticks(button)
    send(button, "first.csv", OTHER_CSV)
    pd.testing.assert_frame_equal(get_features(button), FRAME + 0.5)
    send(button, "first.csv", CSV)
    pd.testing.assert_frame_equal(get_features(button), expected)


def test_ticks_are_dropped_with_notice_when_file_is_edited(tmp_path, capsys):
    button, path = TemplateButton("table", tmp_path), tmp_path / "mine.csv"
    path.write_bytes(CSV)
    edit(get_selector(button, path=path), "row", False, target=0)
    path.write_bytes(OTHER_CSV)
    assert len(get_features(button, path=path)) == 30
    assert "they are not applied" in capsys.readouterr().out


def test_ticks_survive_only_arguments_that_keep_row_numbers(button, capsys):
    change_ticks(button)
    features = get_features(button, missing=[VALUES[0, 0]], features=["x"])
    assert (features.shape, features.x.isna()[0]) == ((29, 1), True)
    assert get_features(button, skip_lines=[2]).shape == (29, 3)
    assert "they are not applied" in capsys.readouterr().out


def test_ticks_distinguish_tables_loaded_elsewhere(button):
    edit(button.select_data(load_table(CSV)), "row", False, target=0)
    assert [len(button.get_features(load_table(csv))) for csv in (OTHER_CSV, CSV)] == [30, 29]


def test_ticks_work_without_writable_directory(tmp_path):
    (tmp_path / "uploads").write_text("a file blocks the directory")
    button = TemplateButton("table", tmp_path)
    edit(selector := get_selector(button), "row", False, target=0)
    assert "A restart will reset the ticks" in selector.page["status"]
    assert len(get_features(button)) == 177


@pytest.mark.parametrize("text", ["12, 15-17", "[12, 15, 16, 17]", "12，15 - 17 "])
def test_selector_excludes_and_shows_typed_rows(button, text):
    edit(selector := get_selector(button), "rows", text)
    assert [row["index"] for row in selector.page["rows"] if not row["used"]] == [12, 15, 16, 17]
    assert selector.page["excluded_rows"] == "12, 15-17"
    assert FRAME.index.difference(get_features(button).index).tolist() == [12, 15, 16, 17]


@pytest.mark.parametrize("text", ["30", "-1", "3 -1", "7-2", "last", "1.5"])
def test_selector_blocks_invalid_rows_until_corrected(button, text):
    edit(selector := get_selector(button), "rows", text)
    with pytest.raises(Stop, match="is not a row number from 0 to 29"):
        get_features(button)
    edit(selector, "rows", "")
    assert len(get_features(button)) == 30


def test_selector_pages_and_searches_wide_table(button):
    wide = pd.DataFrame(np.tile(VALUES, 100)).add_prefix("gene_").assign(gene_299=-VALUES[:, 0])
    wide.insert(0, "name", [f"sample {row}" for row in range(30)])
    send(button, "wide.csv", wide.to_csv(index=False).encode())
    edit(selector := get_selector(button), "page", 1)
    assert [column["name"] for column in selector.page["columns"]][:2] == ["name", "gene_8"]
    assert len(json.dumps(selector.page)) < 5000
    edit(selector, "log", True)
    edit(selector, "search", "GENE_1")
    edit(selector, "column", False)
    features = get_features(button)
    assert list(features) == [name for name in wide.columns[1:] if "gene_1" not in name]
    assert list(features.attrs["logs"]) == list(features)[:-1]


def test_log_is_rechecked_when_negative_row_returns(button):
    send(button, "net.csv", CSV + b"-1.5,2.5,3.5\n")
    edit(selector := get_selector(button), "row", False, target=30)
    edit(selector, "log", True, target="x")
    edit(selector, "row", True, target=30)
    with pytest.raises(Stop, match=r"'x' runs from -1\.5.*Untick"):
        get_features(button)
    edit(selector, "log", False, target="x")
    assert get_features(button).x.min() == -1.5


def test_save_rejects_result_of_other_ticks(button, tmp_path):
    table, memberships = button.load_table(), np.full((30, 2), 0.5)
    button.forget_results({"table": table})
    edit(button.select_data(table), "column", False, target="x")
    button.get_features(table)
    with pytest.raises(Stop, match="the ticks have changed"):
        button.save(table, memberships)
    assert list(tmp_path.glob("*.csv")) == []
    edit(button.select_data(table), "column", True, target="x")
    assert button.save(table, memberships).exists()


def test_check_results_names_forgotten_variables(button):
    variables = {"table": button.load_table(), "U": 1, "chance": 2}
    button.forget_results(variables)
    with pytest.raises(Stop, match="no up-to-date U, chance"):
        button.check_results(variables, "U chance")


@pytest.mark.parametrize("restarts", [False, True])
def test_load_table_rejects_arguments_of_previous_file(button, tmp_path, restarts):
    for _ in range(2):
        assert len(button.load_table(skip_lines=[2]).data) == 29
    send(button, "second.csv", OTHER_CSV)
    button = TemplateButton("table", tmp_path) if restarts else button
    for _ in range(2):
        with pytest.raises(Stop, match=r"You wrote skip_lines=\[2\] for first\.csv"):
            button.load_table(skip_lines=[2])
    assert len(button.load_table().data) == 30
    assert len(button.load_table(skip_lines=[2]).data) == 29


@pytest.mark.parametrize("method", ["load_table", "load_image"])
def test_reader_errors_are_plain_messages(tmp_path, method):
    load = getattr(TemplateButton("file", tmp_path), method)
    (tmp_path / "empty.csv").touch()
    with pytest.raises(Stop, match="it is empty"):
        load(tmp_path / "empty.csv")
    for path in tmp_path, "C:\temp\new.csv":
        with pytest.raises(Stop, match=r"There is no file .* put r before the quotes"):
            load(path)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.npy", lambda file: np.save(file, VALUES)),
        ("a.mat", lambda file: savemat(file, {"X": VALUES})),
        ("a.dta", lambda file: FRAME.to_stata(file, write_index=False)),
        ("a.csv.gz", lambda file: file.write(gzip.compress(CSV))),
    ],
)
def test_upload_reads_and_saves_binary_formats(button, name, write):
    write(file := io.BytesIO())
    send(button, name, file.getvalue())
    table = button.load_table()
    assert table.data == pytest.approx(VALUES)
    assert button.get_features(table).shape == VALUES.shape
    assert button.save(table, np.full((30, 2), 0.5)).name == "a_memberships.csv"


def test_load_image_asks_for_slice_of_volume(button):
    voxels = np.arange(210, dtype=np.int16).reshape(5, 6, 7)
    send(button, "scan.nii.gz", gzip.compress(nibabel.Nifti1Image(voxels, np.eye(4)).to_bytes()))
    with pytest.raises(Stop, match=r"7 slices.*page=3"):
        button.load_image()
    assert set(button.load_image(page=3).ravel()) == set(voxels[:, :, 3].ravel())


def test_released_lesson_calls_still_work(button, capsys):
    table = load_table(button.choose(None))
    features = with_logs(FRAME.assign(y=np.exp(FRAME.y)), ["x"])
    assert "set take_logs = ['x', 'y']" in capsys.readouterr().out
    assert features.attrs["logs"] == {"x": "log(x)"}
    assert button.save(table, np.full((30, 2), 0.5)).name == "first_memberships.csv"
