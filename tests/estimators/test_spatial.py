import pickle

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import zoom
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score

from fcm_teach import CollapseWarning, FuzzyCMeans, SpatialFCM, datasets
from fcm_teach.images import segment

pytestmark = pytest.mark.filterwarnings("error")

ROWS, COLUMNS = np.indices((40, 48))
TRUTH = np.where((ROWS - 20) ** 2 + (COLUMNS - 32) ** 2 < 130, 2, (COLUMNS < 18) * 1)
NOISY = 2 + TRUTH + np.random.RandomState(0).normal(0, 0.4, TRUTH.shape)


def fit(image, c=3, mask=None, channel_axis=None, **settings):
    return SpatialFCM(c, random_state=0, **settings).fit(image, mask, channel_axis)


def dice(labels, truth):
    pairs = ((labels == k, truth == k) for k in (1, 2))
    return np.array([2 * (a & b).sum() / (a.sum() + b.sum()) for a, b in pairs])


def test_neighbors_mend_speckle_and_without_them_it_is_fcm():
    plain = FuzzyCMeans(3, m=2, random_state=0).fit(NOISY.reshape(-1, 1))
    alone = fit(NOISY, smoothing=0)
    assert alone.memberships_.reshape(-1, 3) == pytest.approx(plain.memberships_, abs=1e-5)
    assert alone.objective_ == pytest.approx(plain.objective_)
    assert (alone.labels_ == TRUTH).mean() < 0.85 < 0.99 < (fit(NOISY).labels_ == TRUTH).mean()


def test_slice_90_clean_and_with_both_faults():
    scan, shares = datasets.brain_slice(90)
    brain = scan > 0
    truth = shares[brain].argmax(axis=1)
    plain, auto = (fit(scan, mask=brain, smoothing=s).labels_[brain] for s in (0, "auto"))
    assert (dice(auto, truth) > dice(plain, truth) - 0.01).all()
    ramp = np.linspace(0.8, 1.2, scan.shape[1])
    noise = np.random.RandomState(1).normal(0, 0.09 * scan[brain][truth == 2].mean(), scan.shape)
    both = fit(scan * ramp + noise, mask=brain, shading=1)
    assert (dice(both.labels_[brain], truth) > [0.85, 0.90]).all()


@pytest.mark.parametrize(("degree", "bend"), [(1, 0), (2, 0.3)])
def test_a_known_gain_is_found(degree, bend):
    gain = 1 + 0.15 * (ROWS / 20 - 1) - bend * (COLUMNS / 48 - 0.5) ** 2
    model = fit((2 + TRUTH) * gain, shading=degree)
    assert model.gain_ == pytest.approx(gain / gain.mean(), abs=1e-3)
    assert np.array_equal(model.labels_, TRUTH)


@pytest.mark.parametrize("image", [np.eye(20), np.indices((20, 20)).sum(axis=0) % 2])
def test_clean_fine_detail_is_not_taken_for_noise(image):
    assert np.array_equal(fit(image, 2).labels_, image)


def test_a_volume_with_bands_on_any_axis():
    truth = np.stack([TRUTH] * 6)
    colors = np.array([[0, 0], [1, 1], [2, 0]])
    volume = colors[truth] + np.random.RandomState(0).normal(0, 0.6, (*truth.shape, 2))
    model = fit(volume, channel_axis=-1)
    assert model.memberships_.shape == (*truth.shape, 3)
    assert (model.labels_ == truth).mean() > 0.98
    assert np.array_equal(fit(np.moveaxis(volume, -1, 1), channel_axis=1).labels_, model.labels_)


def test_what_lies_outside_the_mask_has_no_say():
    mask = ROWS + COLUMNS > 15
    expected = fit(NOISY, mask=mask, shading=1)
    assert (expected.labels_[~mask] == -1).all() and not expected.memberships_[~mask].any()
    assert expected.memberships_[mask].sum(axis=1) == pytest.approx(1)
    spoiled = np.where(mask, NOISY, np.nan)
    for image, given in (spoiled, mask * 255), (np.ma.masked_invalid(spoiled), None):
        assert np.array_equal(fit(image, mask=given, shading=1).memberships_, expected.memberships_)


@pytest.mark.parametrize(
    ("scale", "shift", "shading"), [(1e-150, 0, 1), (1e-7, 0, 0), (1e150, 0, 1), (1, 1e9, 0)]
)
@pytest.mark.parametrize("smoothing", ["auto", 2])
def test_scale_and_shift_change_no_membership(scale, shift, shading, smoothing):
    plain, moved = (
        fit(image, smoothing=smoothing, shading=shading) for image in (NOISY, NOISY * scale + shift)
    )
    assert moved.memberships_ == pytest.approx(plain.memberships_, abs=1e-4)


def test_every_kind_of_array_gives_the_same_result_and_is_untouched():
    pixels = np.round(NOISY * 40).astype(np.uint8)
    pixels.flags.writeable = False
    before = pickle.dumps(np.random.get_state())  # noqa: NPY002
    expected = fit(pixels.astype(float)).memberships_
    for image in pixels, pixels.tolist(), pixels.astype("f4"), np.asfortranarray(pixels):
        assert fit(image).memberships_ == pytest.approx(expected, abs=1e-5)
    assert fit(pixels[..., None]).memberships_[:, :, 0] == pytest.approx(expected, abs=1e-5)
    assert np.array_equal(fit(TRUTH > 0, 2).labels_, TRUTH > 0)
    assert pickle.dumps(np.random.get_state()) == before  # noqa: NPY002


@pytest.mark.parametrize("m", [1.001, 50, 1000])
def test_extreme_fuzzifiers_stay_finite(m):
    model = fit(TRUTH + 2 + 0.1 * (NOISY - TRUTH), m=m, shading=1)
    assert np.isfinite(model.memberships_).all() and np.isfinite(model.objective_)
    assert (model.labels_ == TRUTH).mean() > 0.99


def test_one_cluster_one_pixel_and_pixels_without_neighbors():
    assert fit([[7]], 1, shading=1).cluster_centers_.tolist() == [[7]]
    lonely = (ROWS % 2 == 0) & (COLUMNS % 2 == 0)
    assert np.array_equal(fit(TRUTH, mask=lonely, smoothing=9).labels_[lonely], TRUTH[lonely])


def create_bands(band_count):
    random = np.random.RandomState(0)
    spectra = random.uniform(0, 5, (3, band_count))
    return spectra[TRUTH] + random.normal(0, 0.4, (*TRUTH.shape, band_count))


@pytest.mark.parametrize(("band_count", "axis"), [(6, -1), (13, -1), (20, -1), (3, 0), (6, 0)])
def test_fit_requires_channel_axis_for_bands(band_count, axis):
    image = np.moveaxis(create_bands(band_count), -1, axis)
    with pytest.raises(ValueError, match=f"{band_count} colors or bands.*channel_axis={axis},"):
        fit(image)
    assert adjusted_rand_score(TRUTH.ravel(), fit(image, channel_axis=axis).labels_.ravel()) > 0.99


@pytest.mark.parametrize(("slice_count", "axis"), [(6, 0), (20, -1)])
def test_fit_accepts_thin_volume(slice_count, axis):
    expected = np.stack([TRUTH] * slice_count, axis)
    volume = expected + np.random.RandomState(0).normal(0, 0.3, expected.shape)
    assert (fit(volume).labels_ == expected).mean() > 0.99


@pytest.mark.parametrize("value", [65535, 0])
@pytest.mark.parametrize("slice_count", [1, 3])
@pytest.mark.parametrize("settings", [{}, {"smoothing": 3}, {"shading": 1}])
def test_fit_ignores_isolated_outlier(value, slice_count, settings):
    noise = np.random.RandomState(0).normal(0, 30, (slice_count, *TRUTH.shape))
    image = (2000 + 100 * TRUTH + noise).astype(np.uint16)
    expected = fit(image, **settings)
    image[0, 5, 5] = value
    model = fit(image, **settings)
    assert (expected.n_outliers_, model.n_outliers_) == (0, 1)
    assert model.cluster_centers_[:, 0] == pytest.approx([2000, 2100, 2200], abs=10)
    assert (model.labels_ == expected.labels_).mean() > 0.995
    assert image[0, 5, 5] == value and segment(image[0], 3).strays == 1


def test_fit_keeps_small_bright_object():
    image = NOISY.copy()
    image[5:7, 5:7] = 1000
    assert np.array_equal(fit(image, 2).labels_, image == 1000)


def load_slice(level=90, padding=0, noise=19):
    """Return a noisy brain slice and its tissue labels, which are -1 in the background."""
    scan, proportions = datasets.brain_slice(level)
    labels = np.pad(np.where(scan > 0, proportions.argmax(axis=2), -1), padding, constant_values=-1)
    return np.pad(scan, padding) + np.random.RandomState(0).normal(0, noise, labels.shape), labels


def score_tissues(image, expected):
    inside = expected >= 0
    return adjusted_rand_score(expected[inside], fit(image, mask=inside).labels_[inside])


@pytest.mark.parametrize(("factor", "order"), [(2, 0), (2, 1), (2, 3), (1.5, 0), (3, 0), (3, 1)])
def test_auto_smoothing_survives_upsampling(factor, order):
    image, labels = load_slice()
    options = {"zoom": factor, "grid_mode": True, "mode": "nearest"}
    image, labels = zoom(image, order=order, **options), zoom(labels, order=0, **options)
    assert score_tissues(image, labels) > 0.69


@pytest.mark.parametrize("level", [70, 90, 110])
@pytest.mark.parametrize("step", [1, 2, 3])
def test_auto_smoothing_is_low_for_noise_free_anatomy(level, step):
    image, labels = (array[::step, ::step] for array in load_slice(level, noise=0))
    assert fit(image, mask=labels >= 0).smoothing_ < 1


@pytest.mark.parametrize(
    ("c", "factor", "smoothing"), [(3, 1, "auto"), (4, 1, "auto"), (4, 1, 1), (4, 2, "auto")]
)
def test_fit_requires_mask_for_split_background(c, factor, smoothing):
    image = zoom(load_slice(padding=80)[0][::3, ::3], factor, order=1)
    with pytest.raises(ValueError, match=r"background takes two.*mask="):
        fit(image, c, smoothing=smoothing)
    assert fit(image, c, mask=np.ones(image.shape, bool), smoothing=smoothing).labels_.min() == 0


def test_fit_requires_mask_for_split_rician_background():
    image = load_slice(padding=120)[0][::2, ::2]
    with pytest.raises(ValueError, match="mask="):
        fit(np.hypot(image, np.random.RandomState(1).normal(0, 19, image.shape)), 4)


def test_fit_accepts_noisy_object_with_and_without_smoothing():
    expected = TRUTH == 2
    image = expected + np.random.RandomState(0).normal(0, 0.6, TRUTH.shape)
    plain, smoothed = ((fit(image, 2, smoothing=s).labels_ == expected).mean() for s in (0, "auto"))
    assert plain < 0.85 < 0.97 < smoothed


def test_fit_accepts_texture_without_background():
    random = np.random.RandomState(0)
    expected = random.choice(3, (60, 60), p=[0.4, 0.3, 0.3])
    expected[20:30, 20:30] = 2
    image = np.array([0, 1, 3])[expected] + random.normal(0, 0.05, expected.shape)
    image[20:30, 20:30] = 4
    assert np.array_equal(fit(image, smoothing=0.01).labels_, expected)


def test_fit_accepts_background_in_one_cluster():
    image, labels = load_slice(noise=6)
    assert np.mean((fit(image, 4).labels_ == 0) == (labels < 0)) > 0.99


def test_fit_accepts_noisy_regions_on_border():
    expected = np.where(TRUTH == 2, 2, ROWS // 20)
    image = np.array([0, 1, 6])[expected] + np.random.RandomState(0).normal(0, 0.7, TRUTH.shape)
    assert (fit(image).labels_ == expected).mean() > 0.95


def test_fit_reads_image_and_mask_files(tmp_path):
    pixels, mask = np.round(NOISY * 40).astype(np.uint8), ROWS > 3
    Image.fromarray(pixels).save(tmp_path / "image.png")
    Image.fromarray(mask).save(tmp_path / "mask.png")
    model = fit(tmp_path / "image.png", mask=tmp_path / "mask.png")
    assert np.array_equal(model.memberships_, fit(pixels, mask=mask).memberships_)


def test_it_clones_and_pickles():
    model = fit(NOISY, shading=1)
    assert np.array_equal(clone(model).fit_predict(NOISY), model.labels_)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).gain_, model.gain_)


def test_max_iter_and_a_collapse_warn():
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        model = fit(NOISY, max_iter=2)
    assert (model.converged_, model.n_iter_) == (False, 2)
    with pytest.warns(CollapseWarning, match="lower m"):
        fit(np.random.RandomState(0).normal(size=(12, 12, 40)), channel_axis=-1, smoothing=0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"image": b"x,y"}, "JPEG or PNG"),
        ({"image": np.arange(9)}, r"shape \(9,\)"),
        ({"image": np.ones((5, 5, 5, 5))}, "channel_axis"),
        ({"image": np.ones((0, 5))}, r"shape \(0, 5\)"),
        ({"image": np.ones((5, 5, 3))}, "For color, pass channel_axis=-1"),
        ({"image": [["a", "b"]]}, "real numbers"),
        ({"image": np.where(ROWS == 3, np.nan, NOISY)}, r"NaN or infinity, first at \(3, 0\)"),
        ({"image": np.eye(5)}, "Too few distinct pixels: there are 2"),
        ({"image": NOISY * 1e200}, "overflow"),
        ({"channel_axis": 2}, "channel_axis=2 is no axis"),
        ({"channel_axis": -1}, "For a table of points"),
        ({"mask": TRUTH.T}, r"mask must have shape \(40, 48\)"),
        ({"mask": NOISY}, "mask > 0.5"),
        ({"mask": TRUTH > 5}, "No pixel is left"),
        ({"c": 0}, "n_clusters"),
        ({"m": 1}, "greater than 1"),
        ({"smoothing": -1}, "smoothing"),
        ({"smoothing": "high"}, '"auto"'),
        ({"shading": 0.2}, "degree"),
        ({"shading": 99}, "from 0 to 6"),
        ({"tol": -1}, "tol"),
        ({"max_iter": 0}, "max_iter"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"image": NOISY} | arguments)
