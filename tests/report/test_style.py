import pytest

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
def test_any_text_is_drawn_and_the_files_are_reproducible(tmp_path):
    with pytest.warns(Notice, match="中"):
        title = style.text(r"$\nonsense{$ fat_% (cm²) β 中")
    assert title.endswith("fat_% (cm²) β [U+4E2D]")
    for name in "ab":
        figure = style.new_figure(4)
        figure.subplots().set_title(title)
        style.save(figure, tmp_path / name)
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
