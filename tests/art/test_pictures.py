import pytest

from kibitz.engine.base.errors import RulesError
from kibitz.kit import Face, Map, Spinner, Tile


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        (Spinner, {"slices": 6}, "a list of words"),
        (Spinner, {"slices": "red,blue"}, "a list of words"),
        (Face, {"values": [1]}, "are pairs"),
        (Face, {"values": {"hp": 2}}, "are pairs"),
        (Tile, {"x": float("nan"), "y": 0}, "are numbers, not nan"),
        (Tile, {"x": 0, "y": 0, "space": [1, 2]}, "or a tuple"),
        (Map, {"tiles": [], "links": [1, 2]}, "pairs of spaces"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused_where_it_is_made(kind, given, message):
    with pytest.raises(RulesError, match=message):
        kind(**given)
