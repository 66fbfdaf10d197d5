import re
from pathlib import Path

import pytest
from printed import game_with

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import configure, editions_of
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.folder.rulebook_checks import facts_in, rulebook_warnings
from kibitz.folder.rulebooks import rulebook_of
from kibitz.starters.folders import TEMPLATES, template_names

SECTIONS = ("Overview", "Components", "Setup", "Play", "Winning")
FACTS = "2-4 players · age 8 and up · 20 minutes"
WHOLE = "\n\n".join(["# Title", FACTS, *(f"## {name}\n\nWords." for name in SECTIONS)])


@pytest.fixture
def book(tmp_path):
    rows = [("Ant", 2, "bug"), ("B*ee", 3, "bug"), ("South Cat", 4, "pet")]
    game = game_with(tmp_path, *rows, columns="name,quantity,kind")

    def write(text):
        (game / "rulebook.md").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_game(str(game))

    return write


def filled(folder, *setup, **options):
    return rulebook_of(folder, configure(folder.rules, *setup, options=options))


def warnings_of(folder):
    editions = editions_of(folder.rules)
    return rulebook_warnings(folder, [configure(folder.rules, edition=name) for name in editions])


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{{ target }} {{ edition }} {{ editions.default.target }}", "50 long 10"),
        ("{{ players }} of {{ player_range }}", "3 of 2\u20134"),
        ('{{ count() }} {{ count("ant") }} {{ count("south") }}', "18 4 8"),
        ("{{ count(kind=\u201cbug\u201d) }} {{ target / 2 }}", "10 25"),
        ('{{ plural(1, "die", "dice") }}, {{ plural(copies, "card") }}', "1 die, 2 cards"),
        ('{% for c in each(kind="bug") %}\n- {{ c.name }}\n{% endfor %}\n', "- Ant\n- B\\*ee\n"),
        ("a{% if target > 99 %} b{% endif %}<!-- note --> {#x} {y}", "a {#x} {y}"),
    ],
)
def test_numbers_come_from_the_game_as_it_is_set_up(book, written, shown):
    assert filled(book(written), 3, "long", copies=2) == shown


def test_the_options_table_has_this_editions_values(book):
    assert "| `target` | 50 | Points that win |" in filled(book("{{ options_table }}"), 2, "long")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rulebook_may_be_saved_by_any_editor(book, encoding):
    assert filled(book("Café\r\n{{ target }}".encode(encoding))) == "Café\n10"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("{{ traget }}", "Did you mean 'target'"),
        ('{{ count("Ants") }}', "Did you mean 'ant'"),
        ('{{ count(knid="bug") }}', "Did you mean 'kind'"),
        ("{{ count }}", "needs brackets"),
        ("{{ target", "Check its braces"),
        ("{{ target / 0 }}", "division by zero"),
        ("{{ target.__class__ }}", "unsafe"),
    ],
)
def test_a_slip_names_its_line(book, written, message):
    folder = book(f"{{% if target %}}\nText\n{{% endif %}}\n{written}")
    with pytest.raises(BadInput, match=rf"rulebook\.md, line 4: .*{message}"):
        filled(folder)
    assert message in warnings_of(folder)[0]


@pytest.mark.parametrize(
    ("gone", "named"),
    [
        *((f"## {name}", f"no {name.lower()} section") for name in SECTIONS),
        ("Words.$", "no winning section"),
        ("2-4 players", "how many can play"),
        ("age 8 and up", "age"),
        ("20 minutes", "playing time"),
        ("-4", "the rules allow 2 to 4"),
    ],
)
def test_each_gap_gets_its_own_warning(book, gone, named):
    (warning,) = warnings_of(book(re.sub(gone, "", WHOLE)))
    assert named in warning


def test_other_words_for_the_sections_and_facts_will_do(book):
    facts = "A game for two to four players aged 10+ that takes half an hour."
    names = ("Objective", "What you need", "Setting up", "How to play", "End of the game")
    assert warnings_of(book("\n\n".join([facts, *(f"{n}\n---\nWords." for n in names)]))) == []
    found = facts_in("- **Players:** 2-4\n- **Age:** 8+\n- **Time:** 20-30 min")
    assert found == {"players": "Players: 2-4", "age": "Age: 8+", "time": "Time: 20-30 min"}


def test_check_warns_but_passes(cli, book):
    game = book(WHOLE.replace("Setup", "Lore")).path
    result = cli("check", game, "--jobs", 1, "--players", 2, "--json")
    assert result.status == 0 and "no setup section" in result.json["warnings"][0]
    (game / "rulebook.md").unlink()
    assert "There is no rulebook.md" in cli("check", game, "--jobs", 1, "--players", 2).out


@pytest.mark.parametrize(
    "game",
    [*bundled_ids(), *(TEMPLATES / n for n in template_names())],
    ids=lambda game: Path(game).name,
)
def test_every_games_rulebook_is_whole_in_every_edition(game):
    assert warnings_of(load_game(str(game))) == []
