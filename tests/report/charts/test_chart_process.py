"""The library that draws charts may abort its process, and the results must outlive that."""

import resource
from pathlib import Path

from kibitz.report.charts import chart_process

from helpers import kibitz

PLAN = "random/explore=20,random/confirm=60"


def test_a_report_has_its_charts_numbers_if_they_cannot_be_drawn(cli, monkeypatch):
    monkeypatch.setattr(chart_process, "_SERVER", "import os; os._exit(134)")
    monkeypatch.setattr(chart_process, "_process", chart_process._process.__wrapped__)
    assert cli("playtest", "pig", "--plan", PLAN, "--jobs", 1).status == 0
    page = Path("report.html").read_text("utf-8")
    assert "<svg" not in page and "Seat 1" in page


def test_a_verdict_and_a_report_survive_a_limit_on_address_space(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))

    done = kibitz("playtest", "pig", "--plan", PLAN, "--jobs", 1, cwd=tmp_path, preexec_fn=limit)
    assert done.returncode == 0 and "Trust: " in done.stdout
    assert "</html>" in (tmp_path / "report.html").read_text("utf-8")
