import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from swarmselect.errors import Notice
from swarmselect.optimizers import NAMES
from swarmselect.report import style


def test_no_two_labels_look_alike():
    labels = [*NAMES, *(f"mine-{index}" for index in range(30))]
    assert len({look[:2] for look in style.looks(labels).values()}) == len(labels)


def test_a_known_label_keeps_its_look_and_an_unknown_one_gets_a_free_colour():
    looks = style.looks(["mine", "bscso", "ga"])
    assert looks["ga"] == style.looks(["ga"])["ga"]
    assert len({look.color for look in looks.values()}) == 3


@pytest.mark.filterwarnings("error")
def test_any_text_is_drawn_and_the_files_are_reproducible(tmp_path, chinese_font):
    with pytest.warns(Notice, match="文"):
        title = style.text(r"$\nonsense{$ fat_% (cm²) β поиск 中文")
    assert title.endswith("fat_% (cm²) β поиск 中[U+6587]")
    for name in "ab":
        figure = style.new_figure(4)
        figure.subplots().set_title(title)
        style.save(figure, tmp_path / name)  # a missing glyph would warn
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


def test_a_png_keeps_every_colour(tmp_path):
    """Two hundred pale bands are more than a palette tells apart."""
    colours = np.random.default_rng(0).integers(215, 256, (200, 3)) / 255
    colours[:2] = to_rgb("#ededed"), to_rgb("#f8eef4")  # the bands of grey and of pink
    figure = style.new_figure(2)
    panel = figure.add_axes((0, 0, 1, 1), xlim=(0, 200), frameon=False, xticks=[], yticks=[])
    for at, colour in enumerate(colours):
        panel.axvspan(at, at + 1, color=colour, linewidth=0)
    figure.set_layout_engine(None)
    style.save(figure, tmp_path / "bands")
    row = imread(tmp_path / "bands.png")[20, :, :3]
    middles = ((np.arange(200) + 0.5) * len(row) / 200).astype(int)
    np.testing.assert_allclose(row[middles], colours, atol=1e-6)
