"""The lab page's server side: runs, kept reports, and what changed between versions."""

import asyncio
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from bazaar import CARDS, write_bazaar
from crown import SLIP, eventually, play_crown, write_crown
from filelock import FileLock
from serving import PATIENCE, Person, Server

from kibitz.engine.base.errors import BadInput
from kibitz.folder.loading import load_game
from kibitz.lab.stats.estimates import rate
from kibitz.report.results.changes import changes_since
from kibitz.studio import jobs, lab_runs
from kibitz.table.base.subprocesses import run_errand

from helpers import blamed_line

RUN = "/api/lab/run"


def start(host, **order):
    return host.http.post(RUN, json={"game": "game", "kind": "playtest", "seconds": 1, **order})


def finish(host, **order):
    assert start(host, **order).status_code == 200
    eventually(lambda: host.http.get(RUN).json()["run"]["state"] != "running")
    return host.http.get(RUN).json()["run"]


def finish_here(host, **order):
    """On a thread, which spares a new process the seconds that it takes to load the charts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lab_runs, "run_errand", asyncio.to_thread)
        return finish(host, **order)


def past(host):
    return host.http.get("/api/lab/reports", params={"game": "game"}).json()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A playtest of rules that crash. Then they are mended, and the server is started again."""
    place = tmp_path_factory.mktemp("lab")
    folder, data = Path(write_crown(place, *SLIP)), place / "data"
    line = blamed_line(folder)[1]
    with Server(data, folders=[folder]) as server:
        first = finish_here(Person(server.url, server.key))
    write_crown(place)
    with Server(data, folders=[folder], pace=50) as server:
        host = Person(server.url, server.key)
        yield SimpleNamespace(**locals())


def test_a_report_survives_a_restart_and_the_next_says_what_changed(lab):
    play_crown(lab.host, "take")
    assert finish_here(lab.host)["state"] == "done"
    listed = past(lab.host)
    new, old = (report for report in listed["reports"] if report["kind"] == "playtest")
    assert (old["id"], old["changes"]) == (lab.first["id"], None)
    crash = old["findings"][0]
    assert (crash["kind"], crash["fault"]["line"]) == ("crash", lab.line)
    assert new["fingerprint"] == listed["current"] != old["fingerprint"] == new["changes"]["since"]
    assert crash["title"] in [finding["title"] for finding in new["changes"]["went"]]
    page = lab.host.http.get(f"/lab/reports/{new['id']}")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "Only people: 1 game" in page.text and f"kibitz playtest {lab.folder} " in page.text


def test_a_comparison_is_kept_with_its_verdict(lab):
    run = finish_here(lab.host, kind="compare", vary=["players=2,3"])
    report = past(lab.host)["reports"][0]
    assert (report["id"], report["setup"]) == (run["id"], "varying players")
    assert report["verdict"][0].startswith("With players=3 in place of players=2")
    assert "Back to the lab" in lab.host.http.get(f"/lab/reports/{run['id']}").text


def test_a_balance_run_is_kept_with_a_page_that_can_be_sorted(lab):
    run = finish_here(lab.host, kind="balance", seconds=3)
    report = past(lab.host)["reports"][0]
    assert (report["id"], report["kind"], run["state"]) == (run["id"], "balance", "done")
    page = lab.host.http.get(f"/lab/reports/{run['id']}")
    assert (
        "Trust: " in page.text and "script-src 'sha256-" in page.headers["content-security-policy"]
    )


def test_a_witness_replays_under_the_rules_that_were_played(lab):
    path = f"/api/lab/reports/{lab.first['id']}/witnesses"
    opened = lab.host.http.post(f"{path}/0").json()
    result = lab.host.http.get(f"/api/tables/{opened['table']}/summary").json()["table"]["result"]
    assert (result["fault"]["line"], result["warnings"], opened["step"]) == (lab.line, [], 1)
    assert lab.host.http.post(f"{path}/0").json() == opened
    assert [lab.host.http.post(f"{path}/{n}").status_code for n in (-1, 99)] == [404, 404]
    assert "crash" in result["witness"]["finding"] and lab.first["id"] in result["witness"]["back"]
    assert opened["table"] not in lab.host.http.get("/api/tables").text
    assert lab.host.http.delete(f"/api/tables/{opened['table']}").status_code == 200
    again = lab.host.http.post(f"{path}/0").json()["table"]
    assert lab.host.http.get(f"/api/tables/{again}/frame?step=0").status_code == 200


@pytest.mark.parametrize(
    "route",
    [
        *(f"{method} {RUN}" for method in ("GET", "POST", "DELETE")),
        "GET /api/lab/reports?game=game",
        "DELETE /api/lab/reports/{}",
        "POST /api/lab/reports/{}/witnesses/0",
        "GET /lab/reports/{}",
    ],
)
def test_only_the_host_may_use_it(lab, route):
    guest = Person(lab.server.url)
    assert guest.http.request(*route.format(lab.first["id"]).split()).status_code == 403


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"game": "./game"}, "There is no game"),
        ({"players": 9}, "9"),
        ({"edition": "deluxe"}, "deluxe"),
        ({"seconds": 0}, "seconds"),
        ({"kind": "compare"}, "something to vary"),
        ({"out": "report.html"}, "out"),
    ],
)
def test_a_bad_order_is_refused_at_once(lab, order, words):
    reply = start(lab.host, **order)
    assert reply.is_client_error and words in reply.json()["error"]


@pytest.fixture
def rewrite(lab):
    yield partial(write_crown, lab.place)
    write_crown(lab.place)


def test_errors_name_the_line_in_the_designers_own_file(lab, rewrite):
    rewrite(*SLIP)
    run = finish(lab.host, kind="compare", vary=["waits=2,3"])
    assert run["state"] == "failed"
    assert "{}, line {}".format(*blamed_line(lab.folder)) in run["error"]
    rewrite("player):", "player)  # <- here")
    assert "{}, line {}".format(*blamed_line(lab.folder)) in start(lab.host).json()["error"]


@pytest.mark.parametrize(
    ("old", "new", "is_same"), [("power", "hair", True), ("4,4", "4,5", False)]
)
def test_an_edit_of_flavour_text_is_no_change(tmp_path, old, new, is_same):
    before, after = (
        summary(cards) | {"play": jobs._play_fingerprint(load_game(write_bazaar(tmp_path, cards)))}
        for cards in (CARDS, CARDS.replace(old, new))
    )
    assert changes_since([before], after).get("same", False) is is_same


def test_a_run_holds_up_no_table_and_can_be_cancelled(lab, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    before = past(lab.host)
    start(lab.host, seconds=600)
    assert "busy with Crown" in start(lab.host).json()["error"]
    play_crown(lab.host, "wait", "stop")
    assert lab.host.http.get(RUN).json()["run"]["state"] == "running"
    assert lab.host.http.delete(RUN).json()["run"]["state"] == "cancelled"
    assert started[0].returncode is not None
    assert past(lab.host) == before and not list(lab.data.glob("reports/.*"))


def test_a_damaged_report_is_named_and_hides_no_other(lab):
    before, reports = past(lab.host)["reports"], lab.data / "reports"
    damaged = shutil.copytree(reports / lab.first["id"], reports / ("0" * 16))
    (damaged / "summary.json").write_text('{"kind": "playtest"')
    listed = past(lab.host)
    assert listed["reports"] == before and str(damaged) in listed["troubles"][0]
    assert lab.host.http.delete("/api/lab/reports/%2E%2E").status_code == 404
    assert lab.host.http.delete(f"/api/lab/reports/{damaged.name}").status_code == 200
    assert past(lab.host)["troubles"] == []


CHORES = """
import os, time
from filelock import FileLock
from kibitz.engine.base.processes import start_pool

def hold(lock):
    with FileLock(lock):
        open(lock + "-held", "w").close()
        time.sleep(100)

def hold_in_a_worker(progress):
    start_pool(1).submit(hold, "lock").result()

def die(progress):
    print("Rules may print.", flush=True)
    progress("halfway", 0.5)
    os._exit(9)

def hoard(progress):
    import threading
    heap = bytes([1]) * 200_000_000
    threading.Event().wait(60)
"""


@pytest.fixture
def chores(tmp_path, monkeypatch):
    (tmp_path / "chores.py").write_text(CHORES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return __import__("chores")


def test_an_errand_and_its_workers_die_with_a_killed_server(chores, tmp_path):
    script = (
        "import asyncio, chores; from kibitz.table.base.subprocesses import run_errand; "
        "asyncio.run(run_errand(chores.hold_in_a_worker))"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as server:
        try:
            eventually((tmp_path / "lock-held").exists)
        finally:
            server.kill()
    with FileLock(tmp_path / "lock", timeout=PATIENCE) as lock:
        assert lock.is_locked


def test_an_errand_that_dies_is_told_of(chores):
    heard = []
    with pytest.raises(BadInput, match="process died"):
        asyncio.run(run_errand(chores.die, lambda *news: heard.append(news)))
    assert heard == [("halfway", 0.5)]


def test_an_errand_that_fills_memory_is_stopped(chores, monkeypatch):
    monkeypatch.setattr("kibitz.table.base.limits.JOB_MEGABYTES", 150)
    with pytest.raises(BadInput, match="over 150 MB"):
        asyncio.run(run_errand(chores.hoard))


def summary(version, findings=(), unsettled=(), setup="2 players", games=1000, **hits):
    metrics = {name: rate(count, games).to_json() for name, count in hits.items()}
    alike = {"severity": "note", "fault": None}
    return {
        "fingerprint": version,
        "setup": setup,
        "findings": [
            {"kind": kind, "question": kind, "title": f"{kind} in {version}", **alike}
            for kind in findings
        ],
        "experimented": False,
        "unsettled": unsettled,
        "series": [{"label": "random bots", "games": games, "metrics": metrics}],
    }


def test_findings_are_set_against_the_latest_other_version_of_the_same_setup():
    now = summary("c", ["ties", "luck"], unsettled=["seats"])
    earlier = [
        summary("c"),
        summary("b", setup="3 players"),
        summary("a", ["ties", "stall", "seats"]),
    ]
    assert changes_since(earlier[:2], now) is None
    changes = changes_since([*earlier, summary("z")], now)
    assert [finding["title"] for finding in changes["came"]] == ["luck in c"]
    went = [(finding["title"], bool(finding["doubt"])) for finding in changes["went"]]
    assert went == [("stall in a", False), ("seats in a", True)]


@pytest.mark.parametrize(
    ("kind", "now", "why"),
    [
        ("ties", summary("b", ["crash"]), "a crash could hide it"),
        ("ties", summary("b", games=200), "too few games"),
        ("useless-option", summary("b"), "no experiments"),
    ],
)
def test_a_run_that_could_not_look_does_not_call_a_finding_gone(kind, now, why):
    (went,) = changes_since([summary("a", [kind])], now)["went"]
    assert why in went["doubt"]


def shifts(before, after):
    return [row["cells"][2] for row in changes_since([before], after)["tables"][0]["rows"]]


def test_a_change_has_an_interval_and_a_verdict():
    ties, stalls = shifts(
        summary("a", games=80, tie_rate=48, stall_rate=8),
        summary("b", games=70, tie_rate=56, stall_rate=6),
    )
    # Wilson's intervals, 49.0% to 70.0% and 69.2% to 87.7%, squared and added.
    assert ties == {"value": "+20.0 points", "detail": "+5.24 to +33.4 points", "clear": True}
    assert (stalls["value"], stalls["clear"]) == ("Within noise", False)


def test_noise_alone_is_seldom_called_a_change():
    chance = Random(1).random

    def alike(version):
        names = ("tie_rate", "stall_rate", "win_rate", "wins:a", "wins:b")
        hits = {name: sum(chance() < 0.3 for _ in range(100)) for name in names}
        return summary(version, games=100, **hits)

    alarms = sum(any(cell["clear"] for cell in shifts(alike("a"), alike("b"))) for _ in range(400))
    assert alarms <= 0.07 * 400
