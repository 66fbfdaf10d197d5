import json

from PIL import Image
from printed import game_with, pages_of
from serving import Server

from kibitz.folder.game_files import files_of
from kibitz.studio import printing


def box_of(person):
    return f"/boxes/{person.http.get('/api/games').json()['games'][0]['box']['copy']}"


def test_the_lobby_fills_in_rules_and_prints_each_pdf_once(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.table.rooms.shelf.bundled_ids", list)
    errands, run = [], printing.run_errand
    monkeypatch.setattr(printing, "run_errand", lambda work: errands.append(work) or run(work))
    game = game_with(tmp_path, ("Ant", 2))
    (game / "rulebook.md").write_text("{{ players }} <b> {{ target }} {{ count() }}")
    with Server(tmp_path / "data", folders=[game]) as server:
        guest = server.person()
        box = box_of(guest)

        def rules(**setup):
            return guest.http.get(f"{box}/rulebook", params={"setup": json.dumps(setup)}).json()

        shown = rules(players=3, edition="long", options={"copies": "4"})
        assert shown == {"html": "<p>3 &lt;b&gt; 50 8</p>\n"}
        assert "copies must be a whole number" in rules(options={"copies": "<i>"})["html"]
        assert "cannot be used" in rules(players="many")["error"]

        first, second = (guest.http.get(f"{box}/print.pdf?paper=letter") for _ in range(2))
        assert first.content == second.content and len(errands) == 1
        cover = pages_of(first.content)[0]
        assert "A game to print." in cover.text
        assert round(cover.width) == 216
        assert guest.http.get(f"{box}/print.pdf?edition=short").status_code == 400


def test_the_rules_at_a_table_name_an_icon_without_its_braces(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.table.rooms.shelf.bundled_ids", list)
    game = game_with(tmp_path, ("Ant", 2))
    (game / "icons").mkdir()
    Image.new("RGB", (2, 2)).save(game / "icons/coin.png")
    (game / "rulebook.md").write_text("Pay 2{coin}.")
    with Server(tmp_path / "data", folders=[game]) as server:
        guest = server.person()
        assert guest.http.get(f"{box_of(guest)}/rulebook").json()["html"] == "<p>Pay 2 coin.</p>\n"


def test_a_tables_copy_leaves_out_an_image_that_links_outside(tmp_path):
    game = game_with(tmp_path, ("Ant", 2))
    Image.new("RGB", (2, 2)).save(tmp_path / "secret.png")
    (game / "ant.png").symlink_to(tmp_path / "secret.png")
    assert list(files_of(game, tmp_path / "data")) == ["cards.csv", "rules.py"]


def test_the_rules_at_a_table_say_where_a_picture_is_and_load_none(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.table.rooms.shelf.bundled_ids", list)
    game = game_with(tmp_path, ("Ant", 2))
    (game / "rulebook.md").write_text("![The <b> setup](setup.png)")
    with Server(tmp_path / "data", folders=[game]) as server:
        guest = server.person()
        shown = guest.http.get(f"{box_of(guest)}/rulebook").json()["html"]
    assert shown == "<p><em>(The printed rules have a picture here: The &lt;b&gt; setup)</em></p>\n"


def test_the_lobbys_pdf_of_a_bare_sheet_is_the_one_that_print_makes(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.table.rooms.shelf.bundled_ids", list)
    (sheet := tmp_path / "cards.csv").write_text("name,cost\nAnt,1\nBee,2\n")
    assert cli("print", sheet, "--out", "printed.pdf").status == 0
    with Server(tmp_path / "data", folders=[sheet]) as server:
        guest = server.person()
        pdf = guest.http.get(f"{box_of(guest)}/print.pdf").raise_for_status().content
    assert [page.text for page in pages_of(pdf)] == [page.text for page in pages_of("printed.pdf")]
