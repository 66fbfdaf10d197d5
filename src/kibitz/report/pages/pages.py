"""A playtest as one HTML file that needs no network, with its witnesses' records beside it."""

from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kibitz import __version__
from kibitz.folder.played_games import People
from kibitz.lab.measures import formatting
from kibitz.lab.measures.game_stats import STALLED_LAST, STALLED_LEADER
from kibitz.lab.playtest.findings import Finding
from kibitz.lab.playtest.playtests import Playtest, Witness
from kibitz.report.base.commands import replay_command
from kibitz.report.base.files import save
from kibitz.report.charts.figures import FigureSet
from kibitz.report.charts.progress_figures import milestone_rows, progress_figures
from kibitz.report.words import insights, verdicts
from kibitz.report.words.habits import habits_in_words
from kibitz.report.words.narration import Turn, conclusion, turns_of
from kibitz.report.words.people import tables_for
from kibitz.report.words.progress import DEFINITIONS, ProgressReport
from kibitz.report.words.subjects import subject_rows

EXCERPT_TURNS = 5
EXCERPT_LINES = 12
MOST_LINES = 6_000
SUBJECTS_SHOWN = 12
PLAIN_POLICY = "default-src 'none'; style-src 'unsafe-inline'"

TEMPLATES = Environment(
    loader=PackageLoader("kibitz.report.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["policy"] = PLAIN_POLICY


def _record_paths(playtest: Playtest, path: Path) -> list[Path]:
    """Where each finding's record goes, beside a report at `path`."""
    seen = Counter[str]()
    records = []
    for finding, _ in playtest.findings:
        seen[finding.kind] += 1
        suffix = f"-{seen[finding.kind]}" if seen[finding.kind] > 1 else ""
        records.append(path.with_name(f"{path.stem}-replays") / f"{finding.kind}{suffix}.json")
    return records


def write_report(
    playtest: Playtest, people: People, path: Path, rerun: str, lab_link: str | None = None
) -> tuple[Path, list[Path]]:
    """Returns where the page and each finding's record went. `lab_link` is for the lab page."""
    named = zip(playtest.findings, _record_paths(playtest, path), strict=True)
    records = [save(record, witness.record.to_text()) for (_, witness), record in named]
    page = render(
        playtest, people, [record.relative_to(path.parent) for record in records], rerun, lab_link
    )
    return save(path, page), records


def render(
    playtest: Playtest, people: People, records: list[Path] | None, rerun: str, lab_link: str | None
) -> str:
    """`records` is None if they are not saved."""
    gallery, progress = FigureSet(playtest), ProgressReport(playtest)
    findings = [
        _finding(finding, witness, records[at] if records else None, gallery)
        for at, (finding, witness) in enumerate(playtest.findings)
    ]
    return TEMPLATES.get_template("report.html").render(
        playtest=playtest,
        folder=playtest.folder,
        trial=playtest.study.trial,
        findings=findings,
        gallery=gallery,
        figures=list(gallery.figures()),
        stats=list(gallery.stats()),
        bot_figures=[*filter(None, [gallery.ladder(), gallery.bouts(), gallery.learning()])],
        progress=progress,
        progress_figures=list(progress_figures(progress, gallery.bots)),
        milestones=milestone_rows(progress),
        definitions=DEFINITIONS,
        habits=habits_in_words(playtest.study.policy),
        experiments=insights.experiments_of(playtest.study),
        subjects=subject_rows(playtest.balance.judged)[:SUBJECTS_SHOWN] if playtest.balance else [],
        usage=insights.usage_of(playtest.study),
        roles=insights.roles_of(playtest.study),
        cards=insights.cards_of(playtest.study),
        flow=insights.flow_of(playtest.study),
        people=tables_for(playtest, people),
        people_trouble=people.trouble,
        rerun=rerun,
        lab_link=lab_link,
        version=__version__,
        verdicts=verdicts,
        wording=formatting,
    )


def _finding(
    finding: Finding, witness: Witness, record: Path | None, gallery: FigureSet
) -> dict[str, Any]:
    turns = turns_of(witness.replay)
    trend = None
    if finding.kind == "stall":
        series = [(", ".join(dict.fromkeys(finding.trial.names)), finding.tally)]
        lines = (STALLED_LEADER, STALLED_LAST)
        trend = gallery.scores("Scores in the games that never ended", "", series, lines)
    return {
        "finding": finding,
        "witness": witness,
        "file": Path(witness.place.file).name,
        "trend": trend,
        "excerpt": _excerpt(finding, witness, turns),
        "turns": _within_limit(turns),
        "whole": sum(len(turn.lines) for turn in turns) <= MOST_LINES,
        "conclusion": conclusion(witness.replay.match),
        "command": record and replay_command(record),
    }


def _excerpt(finding: Finding, witness: Witness, turns: list[Turn]) -> list[Turn]:
    """The turns in which the finding shows: where a supply ran out, or else the last ones."""
    end = len(turns)
    if finding.kind == "shortage" and (
        ran_out := witness.replay.match.shortages.get(finding.topic[1])
    ):
        end = sum(turn.number <= ran_out.turn + 1 for turn in turns)
    if finding.kind == "stall":
        end = max((at + 1 for at, turn in enumerate(turns) if turn.scores), default=end)
    excerpt: list[Turn] = []
    for turn in reversed(turns[max(end - EXCERPT_TURNS, 0) : end]):
        if sum(len(shown.lines) for shown in excerpt) < EXCERPT_LINES:
            excerpt.insert(0, turn._replace(lines=turn.lines[-2 * EXCERPT_LINES :]))
    return excerpt


def _within_limit(turns: list[Turn]) -> list[Turn]:
    kept, room = [], MOST_LINES
    for turn in turns:
        if room > 0:
            kept.append(turn._replace(lines=turn.lines[:room]))
            room -= len(turn.lines)
    return kept
