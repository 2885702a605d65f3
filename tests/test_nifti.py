import gzip

import nibabel
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fcm_teach import SpatialFCM
from fcm_teach.images import load_image, pixels, preview, save_labels, segment

LABELS = np.broadcast_to(np.arange(18)[:, None, None] // 6, (18, 14, 5))
VOXELS = (1000 + 300 * LABELS + np.random.default_rng(0).integers(0, 50, LABELS.shape)).astype("i2")
AFFINE = np.array([[0, -2, 0, 90], [1.5, 0, 0, -126], [0, 0, 3, -72], [0, 0, 0, 1]])


@pytest.fixture
def scan_path(tmp_path):
    scan = nibabel.Nifti1Image(VOXELS, AFFINE)
    scan.set_sform(AFFINE, "mni")
    scan.to_filename(path := tmp_path / "t1.nii.gz")
    return path


@pytest.mark.parametrize("name", ["scan.nii", "扫描 v1.2.NII.GZ"])
@pytest.mark.parametrize("image_class", [nibabel.Nifti1Image, nibabel.Nifti2Image])
def test_load_image_reads_nifti(tmp_path, name, image_class):
    scan = image_class(VOXELS, AFFINE)
    content = gzip.compress(scan.to_bytes()) if name.endswith("GZ") else scan.to_bytes()
    (path := tmp_path / name).write_bytes(content)
    for source in (path, ({"name": name, "content": content},), scan):
        assert_array_equal(load_image(source), VOXELS[..., None])
        assert_array_equal(load_image(source, page=3), VOXELS[:, :, 3, None])


def test_load_image_scales_intensities_and_reads_fourth_axis_as_bands(tmp_path):
    values = np.stack([VOXELS / 7, VOXELS / -3], axis=-1)
    nibabel.Nifti1Image(values, AFFINE, dtype="i2").to_filename(path := tmp_path / "bands.nii")
    assert_allclose(load_image(path), values, atol=0.1)


def test_load_image_checks_size_from_header(tmp_path, monkeypatch):
    monkeypatch.setattr(pixels, "MAX_PIXELS", 1000)
    (path := tmp_path / "header.nii").write_bytes(
        nibabel.Nifti1Image(VOXELS, AFFINE).to_bytes()[:400]
    )
    with pytest.raises(ValueError, match="18 × 14 × 5 voxels, past the limit"):
        load_image(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x,y\n1,2\n", "not a NIfTI file"),
        (nibabel.Nifti1Image(VOXELS, AFFINE).to_bytes()[:900], "incomplete"),
        (nibabel.Nifti1Image(VOXELS * 1j, AFFINE).to_bytes(), "not real numbers"),
    ],
    ids=["text", "truncated", "complex"],
)
def test_load_image_rejects_invalid_nifti(content, message):
    with pytest.raises(ValueError, match=rf"Cannot read a\.nii\..*{message}"):
        load_image({"name": "a.nii", "content": content})


def test_segment_labels_volume(scan_path):
    for result in segment(scan_path, 3), segment(load_image(scan_path), 3):
        assert_array_equal(result.labels, LABELS)
        assert "18 × 14 × 5 voxels" in repr(result)


def test_preview_requires_slice(scan_path):
    with pytest.raises(ValueError, match="page=2"):
        preview(scan_path)
    assert preview(load_image(scan_path, page=2)).shape == (18, 14, 3)


def test_spatial_fcm_reads_nifti(scan_path):
    scan = load_image(scan_path)
    for source in (scan_path, nibabel.load(scan_path), scan):
        labels = SpatialFCM(2, random_state=0).fit_predict(source, mask=scan > 1200)
        assert_array_equal(nibabel.Nifti1Image(labels, AFFINE).dataobj, LABELS - 1)


@pytest.mark.parametrize("name", ["labels.nii", "labels.nii.gz"])
def test_save_labels_keeps_coordinate_system(scan_path, name):
    saved = nibabel.load(save_labels(LABELS - 1, scan_path.with_name(name), scan_path))
    assert_array_equal(saved.dataobj, (LABELS - 1).astype(np.int32), strict=True)
    assert_array_equal(saved.affine, AFFINE)
    assert saved.header.get_value_label("sform_code") == "mni"


def test_save_labels_never_overwrites(scan_path):
    content = scan_path.read_bytes()
    with pytest.raises(FileExistsError, match="already exists"):
        save_labels(LABELS, scan_path, scan_path)
    assert scan_path.read_bytes() == content


@pytest.mark.parametrize(
    ("labels", "name", "message"),
    [(LABELS.T, "a.nii", "shape"), (LABELS / 2, "a.nii", "integers"), (LABELS, "a.png", "end in")],
)
def test_save_labels_rejects_invalid_arguments(scan_path, labels, name, message):
    with pytest.raises(ValueError, match=message):
        save_labels(labels, scan_path.with_name(name), scan_path)
    assert not scan_path.with_name(name).exists()
