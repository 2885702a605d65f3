import ast

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from fcm_teach import FuzzyCMeans, __version__, datasets, validity
from fcm_teach.course.notebook_files import read_notebook
from fcm_teach.images import segment
from fcm_teach.upload import Stop, check_rows, upload_button, with_logs
from tests.lessons.reading import Reading, lesson_path
from tests.upload.browser import edit, send

BLOBS = pd.DataFrame(datasets.three_blobs(60)[0], columns=["x", "y"]).round(2)
# Drawing takes most of the lesson's time, and these tests look at none of it.
UNDRAWN = {
    "import lesson11": "import lesson11\nfrom unittest.mock import MagicMock",
    "plots.use_style()": "plots = MagicMock(panels=lambda n=1, *_, **__: [None] * n)",
    "load_image(my_photo)": "load_image(my_photo)[::20, ::20]",
    "n_tried=len(scores)": "n_draws=19",
}


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    """Upload a table, and run all of the lesson."""
    monkeypatch.chdir(tmp_path)

    def run(frame, name="mine.csv", edits=None):
        send(upload_button("table"), name, frame.to_csv(index=False).encode())
        return Reading("11", UNDRAWN | (edits or {}))

    return run


def get_selector():
    upload = upload_button("table")
    return upload.select_data(upload.load_table())


def test_the_id_and_the_class_are_set_aside(lesson):
    table = lesson("has set two columns aside").table
    assert set(table.frame) - set(table.feature_names) == {"sample_id", "cultivar"}


def test_the_id_leaks_by_cutting_the_file_into_thirds(lesson):
    at = lesson("FCM has cut the file into thirds")
    assert [line[-4:] for line in at.printed.splitlines()] == ["0.89", "0.99"]
    assert (np.diff(at.labels) != 0).sum() == 2


def test_proline_would_have_decided_alone(lesson):
    at = lesson("proline would have decided alone")
    assert at.variance_share["proline"] > 0.999
    assert at.Z.std(ddof=0).to_numpy() == pytest.approx(1)


def test_the_portraits(lesson):
    at = lesson("light in color and low in alcohol, one is dark and acid, and one is strong")
    centers = pd.DataFrame(at.model.cluster_centers_, columns=at.Z.columns)
    light = {centers["color_intensity"].idxmin(), centers["alcohol"].idxmin()}
    dark = {centers["color_intensity"].idxmax(), centers["malic_acid"].idxmax()}
    strong = {centers["alcohol"].idxmax(), centers["proline"].idxmax()}
    assert [light, dark, strong] == [{0}, {1}, {2}]


def test_the_saved_file_has_every_row_and_blanks_for_the_gaps(lesson):
    at = lesson("An existing file is never replaced")
    saved = pd.read_csv(at.saved)
    assert list(saved)[:8] == list(at.table.frame)
    assert saved["cluster"].notna().equals(at.features.notna().all(axis=1))
    assert "Saved wines.csv with its clusters as wines_memberships.csv" in at.printed


def test_the_maps_add_up_and_the_smooth_lake_is_in_doubt(lesson):
    at = lesson("a wide, smooth stretch of the lake is in doubt")
    assert at.segments.memberships.sum(axis=2) == pytest.approx(1, abs=1e-5)
    assert (np.diff(at.segments.colors.sum(axis=1, dtype=int)) > 0).all()
    lake = np.s_[255:285, 400:480]
    assert np.abs(np.diff(at.photo[lake].astype(int), axis=1)).mean() < 3
    assert at.segments.doubt[lake].mean() > 2 * at.segments.doubt.mean()
    assert len(np.unique(at.segments.labels[lake])) == 2


def test_the_red_gets_no_center(lesson):
    colors = segment(lesson("Does red ever get a center?").photo[::2, ::2], 8).colors
    assert (colors[:, 0].astype(int) - colors[:, 1]).max() < 20


def test_the_template_takes_a_learners_awkward_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame(datasets.three_blobs(60)[0], columns=["$a^{", "<b>含糖率"]).round(2)
    frame.assign(same=1.5, note="=1+1").to_csv("我的.csv", sep=";", decimal=",", index=False)
    Image.fromarray(datasets.photograph()[::8, ::8]).convert("LA").save("gray.png")
    own = {"my_file = None": "my_file = '我的.csv'", "my_photo = None": "my_photo = 'gray.png'"}
    lesson = Reading("11", own)
    assert str(tmp_path / "我的.csv") in lesson("table = upload.load_table").printed
    saving = lesson("saved = upload.save")
    assert f"as 我的_memberships.csv, in {tmp_path}." in saving.printed
    saved = pd.read_csv(saving.saved, sep=";", decimal=",")
    assert len(saved) == 60
    assert saving.result.equals(saved.filter(like="membership_").head(3).round(2))


def test_a_second_file_needs_no_edit_and_no_result_is_replaced(run_on, tmp_path):
    for name, rows in [("a.csv", 60), ("b.csv", 50), ("a.csv", 60)]:
        lesson = run_on(BLOBS[:rows], name)
        assert name in lesson("table = upload.load_table").printed
    sizes = {path.name: len(pd.read_csv(path)) for path in tmp_path.glob("*.csv")}
    assert sizes == {"a_memberships.csv": 60, "b_memberships.csv": 50, "a_memberships_2.csv": 60}


def test_wide_data_is_fitted_at_the_sweeps_m_which_is_stated(run_on):
    X = np.random.default_rng(0).normal(size=(150, 60))
    X[:, :18] += 2.5 * np.eye(3).repeat(50, axis=0).repeat(6, axis=1)
    lesson = run_on(pd.DataFrame(X).add_prefix("gene_"))
    at = lesson("check_clusters(table, Z, model)")
    assert set(at.scores["m"]) == {at.model.m_} != {2}
    assert f"m = {at.model.m_:.3g}," in at.printed
    assert np.bincount(at.model.labels_).tolist() == [50, 50, 50]


@pytest.mark.parametrize("rows", [[30], [30, 200]])
def test_a_cluster_of_stray_rows_stops_it_and_they_can_be_set_aside(run_on, tmp_path, rows):
    frame = pd.DataFrame(datasets.three_blobs(300)[0], columns=["x", "y"])
    frame = pd.concat([frame.add_suffix(str(k)) for k in range(3)], axis=1)
    frame.loc[rows] = 80
    with pytest.raises(Stop, match=r"row 30, which begins with 80.*has [xy]. = 80"):
        run_on(frame)
    assert list(tmp_path.glob("*.csv")) == []
    edit(get_selector(), "rows", str(rows))
    lesson = run_on(frame)
    assert lesson("stops there and names the row").c == 3
    clusters = pd.read_csv(tmp_path / "mine_memberships.csv")["cluster"]
    assert (clusters.nunique(), clusters.index[clusters.isna()].tolist()) == (3, rows)


@pytest.mark.parametrize("rows", [[30], [10, 20, 30, 40]])
def test_a_stray_value_that_would_flatten_its_column_stops_it(run_on, rows):
    frame = BLOBS.copy()
    frame.loc[rows, "y"] = -999
    with pytest.raises(Stop, match=rf"'y' runs from.*{rows[-1]}\].*missing=\[-999.0\]"):
        run_on(frame)
    lesson = run_on(frame, edits={"load_table(my_file)": "load_table(my_file, missing=[-999.0])"})
    assert len(lesson("check_clusters(table, Z, model)").Z) == 60 - len(rows)


def test_a_rare_flag_and_a_far_group_are_no_strays():
    far_group = np.r_[np.linspace(0, 1, 95), np.linspace(900, 901, 5)]
    assert check_rows(pd.DataFrame({"flag": np.arange(100) == 7, "x": far_group}) * 1.0) is None


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (BLOBS.assign(rare=BLOBS.x[::3] / 3), r"20 of 60 rows are complete.*'rare' \(40\)"),
        (BLOBS.iloc[[0, 1] * 10], "only 2 different"),
    ],
)
def test_too_few_usable_rows_stop_it(run_on, frame, words):
    with pytest.raises(Stop, match=words):
        run_on(frame)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_nearly_even_memberships_stop_it(run_on):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 17))).add_prefix("x")
    with pytest.raises(Stop, match=r"No clusters were found in mine\.csv"):
        run_on(noise, edits={"sweep_growing_range(Z)": "validity.sweep(Z, range(2, 7), m=2)"})


@pytest.mark.parametrize("c", [2, 4, 6])
def test_the_printed_cutoff_is_the_one_that_counts(run_on, c):
    lesson = run_on(BLOBS, edits={'favorites["fuzzy silhouette"]': str(c)})
    at = lesson("like the explorer's slider below")
    assert f"{at.doubtful.sum()} rows have no membership of {at.cutoff} or" in at.printed
    assert at.cutoff in np.arange(51) / 50


def report_of(lesson):
    return " ".join(lesson("report(table, data").printed.split())


def test_wine_clusters_match_cultivars(lesson):
    at = lesson("each cluster is nearly all one cultivar")
    counts = pd.crosstab(at.classes, at.model.labels_, normalize="columns")
    assert (counts.max() > 0.9).all()
    assert counts.idxmax().nunique() == 3


def test_wine_report_states_no_gap_and_has_lesson_numbers(lesson):
    at, report = lesson("report(table, data"), report_of(lesson)
    chance = lesson("The wines get the middle outcome").chance
    assert chance.outcome == "one cloud of an unusual shape"
    assert not chance.separated_pairs
    for words in [
        "173 of the 178 rows of wines.csv",
        f"fcm_teach {__version__}",
        "c=3 and m=2.",
        "67, 50 and 56 rows",
        "124 draws of each; p=0.04, allowing for 5 values of c",
        f"were {at.stable.jaccard[0]:.2f}, ",
        "no evidence of separate clusters",
        "All reached 0.75",
    ]:
        assert words in report


def test_uniform_noise_gets_a_count_and_is_reported_as_no_clusters(run_on):
    frame = pd.DataFrame(np.random.default_rng(0).uniform(size=(178, 2)), columns=["x", "y"])
    noise = run_on(frame, edits={"n_tried=len(scores)": "n_tried=5"})
    assert noise("even one of uniform noise").c >= 2
    assert "This is no evidence of clusters" in report_of(noise)


def test_the_farthest_wines(lesson):
    at = lesson("two of the four farthest are doubtful, and none is far")
    assert (at.result["doubtful"].sum(), at.far.sum()) == (2, 0)


def test_an_outlier_with_a_sure_membership_is_found_by_its_distance(run_on):
    frame = pd.DataFrame(datasets.three_blobs(200, spread=0.4)[0], columns=["x", "y"])
    frame.loc[7] = [-2.5, -1.5]
    lesson = run_on(frame)
    at = lesson("however sure its membership looks")
    assert at.result.index[0] == 7
    assert (at.far[7], at.doubtful[7]) == (True, False)
    assert f"outliers: {at.far.sum()}" in report_of(lesson)


def test_logs_are_offered_and_when_taken_reveal_the_groups(run_on, lesson):
    assert "skew of malic_acid." in lesson("so we decline the offer").printed
    groups = np.arange(120) % 2
    sizes = np.exp(5 * groups + np.random.default_rng(0).normal(size=120) * 0.8)
    frame = pd.DataFrame({"visits": np.floor(sizes), "spent": sizes[::-1]})
    assert "skew of visits, spent." in run_on(frame)("check_rows(features)").printed
    edit(get_selector(), "log", True)
    logged = run_on(frame)
    at = logged("saved = upload.save")
    assert np.array_equal(at.model.labels_, groups)
    assert pd.read_csv(at.saved)["spent"].to_numpy() == pytest.approx(frame["spent"])
    assert "log(visits + 1), log(spent)." in report_of(logged)


@pytest.mark.parametrize(
    ("names", "words"), [(["z"], "not a feature"), (["x"], "no log"), ("x", "a list of names")]
)
def test_a_log_that_cannot_be_taken_stops_it(names, words):
    with pytest.raises(Stop, match=words):
        with_logs(BLOBS, names)


def test_no_log_is_offered_for_a_flag_a_code_or_negative_values(capsys):
    rows = np.arange(100)
    columns = {"flag": rows == 7, "code": np.where(rows, 5 + rows / 99, 999), "net": 1.1**rows - 9}
    with_logs(pd.DataFrame(columns) * 1.0, [])
    assert capsys.readouterr().out == ""


def test_sample_rows_are_all_wines(lesson):
    at = lesson("Every row of the sample is a wine")
    assert at.table.frame["sample_id"].tolist() == list(range(1, 179))
    assert [row["index"] for row in at.result.page["rows"]] == [*range(5), *range(173, 178)]


def test_windows_path_needs_raw_string(lesson):
    lesson(r'as in `r"C:\Users\me\customers.csv"`')
    assert ast.literal_eval(r'r"C:\Users\me\customers.csv"').count("\\") == 3
    with pytest.raises(SyntaxError):
        ast.literal_eval(r'"C:\Users\me\customers.csv"')


def test_log_equalizes_ratios(lesson):
    lesson("the step from 1 to 10 becomes as long as the step from 10 to 100")
    first, second = np.diff(with_logs(pd.DataFrame({"x": [1, 10, 100]}), ["x"])["x"])
    assert first == pytest.approx(second)


def test_wine_silhouette_peaks_inside_range(lesson):
    silhouettes = lesson("the fuzzy silhouette peaks at 3").scores["fuzzy silhouette"]
    assert (silhouettes.idxmax(), silhouettes.index.tolist()) == (3, [2, 3, 4, 5, 6])


def test_lesson_finds_eight_groups(run_on):
    groups = np.arange(160) % 8
    X = 10 * np.eye(8)[groups] + np.random.default_rng(0).normal(size=(160, 8))
    at = run_on(pd.DataFrame(X).add_prefix("x"))("Then 6 would win")
    assert validity.best_counts(validity.sweep(at.Z, range(2, 7)))["fuzzy silhouette"] == 6
    saved = pd.read_csv("mine_memberships.csv")
    assert np.array_equal(pd.factorize(saved["cluster"])[0], groups)


@pytest.mark.parametrize("cell", ["saved = upload.save", "report(table, data"])
def test_lesson_stops_stale_result_after_tick(run_on, cell):
    at = run_on(BLOBS)("these cells stop")
    edit(at.upload.select_data(at.table), "row", False, target=59)
    cells = read_notebook(lesson_path("11")).cells
    with pytest.raises(Stop, match="the ticks have changed"):
        exec(next(each.source for each in cells if cell in each.source), vars(at))


def test_lesson_drops_results_when_loading_again(run_on):
    at = run_on(BLOBS)("report(table, data")
    cells = read_notebook(lesson_path("11")).cells
    exec(next(cell.source for cell in cells if "table = upload.load" in cell.source), vars(at))
    assert not {"data", "Z", "model", "U", "chance"} & set(vars(at))


def test_single_long_cloud_is_stable_but_not_separate(lesson):
    assert set(lesson("All three of the wines' clusters come back").stable["verdict"]) == {"stable"}
    X = np.random.default_rng(0).normal(size=(200, 2)) * [5, 1]
    model = FuzzyCMeans(2, random_state=0).fit(X)
    assert set(validity.stability(X, model, random_state=0, verbose=False)["verdict"]) == {"stable"}
    assert not validity.structure(X, model, random_state=0, verbose=False).found
