import pytest

from swarmselect.data.prices import read_prices
from swarmselect.errors import InputError


@pytest.mark.parametrize(
    "content",
    ["age,1.5\nscan,20\n", "price,column\n1.5,age\n20,scan\n", "Test;Cost\nage;1,5 €\nscan;20 €\n"],
)
def test_each_way_of_writing_gives_the_same_prices(tmp_path, content):
    (tmp_path / "costs.csv").write_text(content, "utf-8")
    assert read_prices(tmp_path / "costs.csv") == {"age": 1.5, "scan": 20}


@pytest.mark.parametrize(
    ("content", "message"),
    [("age,1\nscan,much\n", "'much' is not a number"), ("age,1\nage,2\n", "'age' has 2 prices")],
)
def test_a_doubtful_price_is_refused(tmp_path, content, message):
    (tmp_path / "costs.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_prices(tmp_path / "costs.csv")
