import io
import tracemalloc

import imagecodecs
import matplotlib.pyplot as plt
import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageOps

from fcm_teach import FuzzyCMeans, datasets, plots
from fcm_teach.images import load_image, pixels, preview, segment

RGB = np.random.default_rng(0).choice([0, 20, 220, 255], (12, 20, 1)).astype(np.uint8)
RGB = RGB // np.array([1, 2, 3], dtype=np.uint8)
GRAY = RGB[..., 0]
# Three stripes, whose levels would all be one level of 8 bits.
STRIPES = np.tile(np.arange(3).repeat(20), (40, 1))
NOISE = np.random.default_rng(1).integers(0, 9, (40, 60, 6))
DEEP = (1030 + 40 * STRIPES + NOISE[..., 0]).astype(np.uint16)


def encoded(picture, form="PNG", **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def tiff(array, **options):
    tifffile.imwrite(file := io.BytesIO(), array, **options)
    return file.getvalue()


def test_every_kind_of_source(tmp_path):
    png = encoded(Image.fromarray(RGB))
    (path := tmp_path / "照片 1.png").write_bytes(png)
    upload = ({"name": "a.png", "content": memoryview(png)},)
    palette = encoded(Image.fromarray(RGB).quantize(4))
    opaque = Image.fromarray(RGB).convert("RGBA")
    for source in (path, png, io.BytesIO(png), upload, palette, opaque, RGB / 255, RGB.tolist()):
        assert_array_equal(load_image(source), RGB, strict=True)


def test_gray_in_8_and_16_bits():
    deep = GRAY.astype(np.uint16) * 257
    for source in (GRAY, deep, encoded(Image.fromarray(GRAY)), encoded(Image.fromarray(deep))):
        assert_array_equal(load_image(source), np.dstack([GRAY] * 3))


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_array_equal(load_image(encoded(Image.fromarray(RGB), exif=exif)), np.rot90(RGB, -1))


def test_the_answer_is_that_of_clustering_every_pixel():
    result = segment(RGB, 2)
    model = FuzzyCMeans(2, m=2, random_state=0).fit(RGB.reshape(-1, 3))
    U = model.memberships_.reshape(12, 20, 2)
    assert_allclose(result.memberships, U, atol=1e-4)
    assert_allclose(result.membership(1), U[..., 1], atol=1e-4)
    assert_allclose(result.doubt, 1 - U.max(axis=2), atol=1e-4)
    assert_array_equal(result.labels, U.argmax(axis=2))
    assert_array_equal(result.painted, model.cluster_centers_.round()[U.argmax(axis=2)])


def test_transparent_pixels_take_no_part():
    rgba = np.dstack([RGB, np.full_like(GRAY, 255)])
    rgba[:4] = [0, 255, 0, 0]
    result = segment(encoded(Image.fromarray(rgba)), 2)
    assert_array_equal(result.colors, segment(RGB[4:], 2).colors)
    assert_array_equal(result.labels < 0, rgba[..., 3] == 0)
    assert_array_equal(np.isnan(result.doubt), rgba[..., 3] == 0)
    assert_array_equal(result.painted[..., 3], rgba[..., 3])


def test_the_pixel_limit_is_judged_from_the_header(monkeypatch):
    monkeypatch.setattr(pixels, "MAX_PIXELS", 100)
    with pytest.raises(ValueError, match="20 × 12 pixels, past the limit"):
        load_image(encoded(Image.fromarray(RGB))[:60])


def last_of(bands, dtype):
    """Noise in every band, and the stripes in the last alone."""
    image = NOISE[..., :bands] + 10
    image[..., -1] += 60 * STRIPES
    return image.astype(dtype)


def with_spots(image, value):
    image = image.copy()
    image[[3, 20, 39], [45, 50, 59]] = value
    return image


FULL_DEPTH = {
    "hot pixels": with_spots(DEEP, 65535),
    "hot pixels in a PNG": encoded(Image.fromarray(with_spots(DEEP, 65535))),
    "hot pixels in an LZW TIFF": tiff(with_spots(DEEP, 65535), compression="lzw"),
    "big-endian": tiff(DEEP, byteorder=">"),
    "floats": tiff(with_spots(DEEP / 1e6, 1e4).astype(np.float32)),
    "tiny floats": tiff(DEEP * 1e-20),
    "negative": tiff(DEEP.astype(np.int16) - 2000),
    "16-bit color PNG": imagecodecs.png_encode(last_of(3, np.uint16) + 1024),
    "16-bit color TIFF": tiff(last_of(3, np.uint16) + 1024),
    "two bands": tiff(last_of(2, np.uint8), planarconfig="contig", extrasamples=[0]),
    "a fourth band": tiff(last_of(4, np.uint8), photometric="rgb", extrasamples=[0]),
    "a fourth band marked as alpha": tiff(last_of(4, np.uint8), photometric="rgb"),
    "a fourth band in an array": last_of(4, np.uint16),
    "a fourth band in a masked array": np.ma.array(last_of(4, np.uint8)),
    "six bands": tiff(last_of(6, np.uint16), photometric="minisblack", planarconfig="contig"),
    "six planes": tiff(
        last_of(6, np.float32).transpose(2, 0, 1), photometric="minisblack", planarconfig="separate"
    ),
    "a microscope's channels": tiff(last_of(5, np.uint16).transpose(2, 0, 1), imagej=True),
}


@pytest.mark.parametrize("image", FULL_DEPTH.values(), ids=FULL_DEPTH)
def test_images_are_clustered_at_full_depth_with_every_band(image):
    for result in segment(image, 3), segment(load_image(image), 3):
        assert_array_equal(result.labels, STRIPES)
        assert len(np.unique(result.colors, axis=0)) == 3
    assert preview(image).shape == (40, 60, 3)


def test_centers_keep_their_units_and_strays_are_counted():
    result = segment(with_spots(DEEP, 65535), 3)
    assert_allclose(result.centers[:, 0], [1034, 1074, 1114], atol=0.5)
    assert "3 stray" in repr(result)


@pytest.mark.filterwarnings("error")
def test_a_small_bright_object_is_no_stray():
    image = DEEP.copy()
    image[5:7, 5:7] = 60_000
    result = segment(image, 2)
    assert result.strays == 0
    assert_array_equal(result.labels, image == 60_000)


@pytest.mark.parametrize("scale", [1.001 / 255, 1.001, 257 * 0.999])
def test_a_photograph_a_little_off_its_scale_keeps_its_colors(scale):
    photo = datasets.photograph()[::6, ::6]
    assert_allclose(segment(photo * scale).colors.astype(int), segment(photo).colors, atol=1)
    opaque = np.dstack([photo, np.full(photo.shape[:2], 255)])
    assert_array_equal(segment(opaque * scale).colors, segment(photo * scale).colors)


@pytest.mark.parametrize("gap", [np.nan, -9999])
def test_pixels_with_no_data_take_no_part(gap):
    heights = DEEP.astype(np.float32)
    heights[:10] = gap
    result = segment(tiff(heights, extratags=[(42113, "s", 0, str(gap))]), 3)
    assert_array_equal(result.labels, np.where(np.arange(40)[:, None] < 10, -1, STRIPES))
    assert_array_equal(result.painted[..., 3] == 0, result.labels < 0)


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        ("-3.40282e+38", np.finfo("f4").min),
        ("-3.4e38", np.finfo("f4").min),
        ("3.402823e+38", np.finfo("f4").max),
        ("-3.40282e+38", np.float64(np.finfo("f4").min)),
        ("-1.79769e+308", np.finfo("f8").min),
        ("-1.7976931348623157e+308", np.finfo("f4").min),
        ("1.17549e-38", np.finfo("f4").tiny),
        ("9.96921e+36", np.float64(9.969209968386869e36)),
        ("-2.14748e+09", np.int32(-(2**31))),
        ("-9999.9", np.float32(-9999.9)),
        ("1029", np.int16(1029)),
    ],
)
def test_load_image_masks_rounded_no_data(tag, value):
    heights = DEEP.astype(value.dtype)
    heights[:10] = value
    image = load_image(tiff(heights, extratags=[(42113, "s", 0, tag)]))
    assert_array_equal(image.mask[..., 0], heights == value)


@pytest.mark.parametrize("form", ["TIFF", "GIF"])
def test_a_file_of_many_pages_asks_which(form):
    first, *others = (Image.fromarray(np.roll(GRAY, k)) for k in range(60))
    stack = encoded(first, form, save_all=True, append_images=others)
    with pytest.raises(ValueError, match=r"60 page.*page=0"):
        segment(stack)
    assert_array_equal(load_image(stack, page=59)[..., 0], np.roll(GRAY, 59))


def test_a_page_of_a_microscopes_stack_has_all_of_its_channels():
    stack = np.arange(3 * 2 * 20, dtype=np.uint16).reshape(3, 2, 4, 5) + 300
    assert_array_equal(load_image(tiff(stack, imagej=True), page=2), stack[2].transpose(1, 2, 0))


def test_a_thumbnail_is_no_page():
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(RGB, metadata=None)
        writer.write(RGB[::3, ::3], subfiletype=1, metadata=None)
    assert_array_equal(load_image(file.getvalue()), RGB)


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGB", "RGBA", "CMYK"])
def test_an_ordinary_tiff_reads_as_pillow_shows_it(mode):
    picture = Image.fromarray(np.dstack([RGB, (GRAY > 0) * np.uint8(255)])).convert("RGBA")
    picture = picture.convert(mode) if "A" in mode else picture.convert("RGB").convert(mode)
    expected = np.array(picture.convert("RGBA" if "A" in mode else "RGB"))
    file = encoded(picture, "TIFF", compression="tiff_lzw")
    assert_array_equal(load_image(file), expected, strict=True)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_tiff_is_turned_upright(orientation):
    picture = Image.fromarray(RGB)
    picture.getexif()[0x0112] = orientation
    file = tiff(RGB, extratags=[(0x0112, "H", 1, orientation)])
    assert_array_equal(load_image(file), ImageOps.exif_transpose(picture))


def test_drawing_a_large_photograph_takes_little_memory():
    photo = np.zeros((3000, 4000, 3), np.uint8)
    tracemalloc.start()
    ax = plots.picture(photo)
    ax.figure.savefig(io.BytesIO(), format="raw")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    plt.close(ax.figure)
    assert peak < 100e6
    assert ax.get_xlim() == (-0.5, 3999.5)


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (b"x,y\n1,2\n", "JPEG or PNG"),
        (encoded(Image.fromarray(RGB))[:60], "damaged"),
        (np.zeros((3, 8, 8)), "shape"),
        (tiff(DEEP)[:200], "damaged"),
        (tiff(DEEP * 1j), "not real numbers"),
        (b"II*\0 and no more", "damaged"),
        (np.full((2, 2), np.nan), "only 0 visible"),
        (np.zeros((2, 2)), "only 1 visible"),
        (np.zeros((2, 2, 4)), "only 0 visible"),
    ],
)
def test_bad_images_are_refused(image, message):
    with pytest.raises(ValueError, match=message):
        segment(image)
