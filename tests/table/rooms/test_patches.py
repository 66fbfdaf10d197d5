"""A large game sends what changed."""

import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from serving import any_answer

from kibitz.table.rooms.connections import as_json
from kibitz.table.rooms.patches import patch_between, pieces_of

TEXTS = st.sampled_from(["a piece that is long enough", "},", "],", "\n", "🂡", ""])
VALUES = st.recursive(
    TEXTS | st.booleans() | st.integers(0, 1),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
)


def patched(before, steps):
    pieces = pieces_of(before)
    return ",".join(s if isinstance(s, str) else ",".join(pieces[s[0] : s[1]]) for s in steps)


@given(st.lists(VALUES, max_size=4), st.data())
def test_a_patch_gives_exactly_the_new_text(parts, data):
    old, new = as_json(parts * 2), as_json(data.draw(st.permutations([*parts, data.draw(VALUES)])))
    assert patched(old, patch_between(pieces_of(old), pieces_of(new))) == new


def test_a_move_on_a_large_board_is_a_small_part_of_the_whole(parlour):
    person, random = parlour.person(), Random(0)
    lawn = {"lawn_width": 30, "lawn_height": 30}
    whole = person.visit(person.open("mow-masters", ["me", "me"], options=lawn))
    page = person.visit(whole.table, patches=True)
    text = page.heard[-1]
    for each in (whole, page):
        each.catch_up().ask("sit", seat=0)
    marks = len(whole.catch_up().heard), len(page.catch_up().heard)
    while not whole.question:
        parlour.clock.now += 1
        whole.ask("sit", seat=0)
    assert whole.ask("answer", seat=0, **any_answer(whole.question, random)) is None
    for message in page.catch_up().told("patch"):
        text = patched(text, message["steps"])
    assert len(page.told("state")) == 1
    assert json.loads(text)["game"]["scene"] == whole.catch_up().scene
    sent = [len("".join(p.heard[mark:])) for p, mark in zip((whole, page), marks, strict=True)]
    assert sent[1] < sent[0] / 10
