"""Results as the objects that `--json` prints. docs/commands.md describes each."""

from pathlib import Path

from kibitz.bots.base.specs import bot_names
from kibitz.engine.base.data import Json
from kibitz.engine.rules.setups import configure, editions_of, player_range
from kibitz.folder.loading import GameFolder
from kibitz.folder.played_games import People
from kibitz.folder.saved_games import SavedGame
from kibitz.lab.checks.suite import PROMISES, SCENARIOS, Checkup
from kibitz.lab.playtest.fixes import Fix
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.metrics import bot_shares, metrics_of, seat_shares, team_shares
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, as_json
from kibitz.lab.stats.tallies import Tally
from kibitz.report.words import insights
from kibitz.report.words.habits import habits_in_words
from kibitz.report.words.learning import curve_data
from kibitz.report.words.narration import turns_of
from kibitz.report.words.people import people_data
from kibitz.report.words.progress import ProgressReport
from kibitz.report.words.subjects import pair_data, row_data, subject_rows
from kibitz.report.words.verdicts import time_model


def game_data(folder: GameFolder) -> Json:
    return {
        "id": folder.id,
        "name": folder.name,
        "summary": folder.summary,
        "players": list(player_range(folder.rules)),
        "options": configure(folder.rules).options,
        "editions": editions_of(folder.rules),
        "bots": bot_names(folder.personas),
    }


def trial_data(trial: Trial) -> Json:
    about = {"game": trial.game, "fingerprint": trial.fingerprint}
    return about | vars(trial.config) | {"seed": trial.seed}


def tally_data(trial: Trial, tally: Tally) -> Json:
    return {
        "bots": trial.names,
        "trained": {name: p.name for name, p in trial.policies.items() if name in trial.names},
        "rotate": trial.rotate,
        "games": tally.games,
        "decisions": tally.decisions,
        "guesses": tally.guesses,
        "endings": dict(sorted(tally.endings.items())),
        "seat_wins": [share.to_json() for share in seat_shares(tally, trial)],
        "bot_wins": as_json(bot_shares(tally, trial)),
        "team_wins": as_json(team_shares(tally, trial)),
        "time_model": time_model(tally),
        "metrics": as_json(metrics_of(tally, trial)),
    }


def _fix_data(fix: Fix | None) -> Json | None:
    if fix is None:
        return None
    figure = fix.estimate.to_json() if fix.estimate else {"estimate": None, "interval": None}
    return {"text": fix.text, "settings": dict([fix.change]) if fix.change else None, **figure}


def finding_data(playtest: Playtest, position: int, record: Path | None = None) -> Json:
    finding, witness = playtest.findings[position]
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "title": finding.title,
        "detail": finding.detail,
        "games": finding.tally.games,
        "bots": finding.trial.names,
        **finding.estimate.to_json(),
        "witness": {"record": record and str(record.resolve()), **witness.place._asdict()},
        "strongest": {"bot": finding.strongest, "verdict": finding.under_strongest},
        "fix": _fix_data(playtest.fixes.get(position)),
        "evidence": [
            {"bots": row.bots, "games": row.games, **row.estimate.to_json()}
            for row in finding.evidence
        ],
    }


def playtest_data(playtest: Playtest, people: People, report: Path, records: list[Path]) -> Json:
    study, progress = playtest.study, ProgressReport(playtest)
    findings = [finding_data(playtest, at, record) for at, record in enumerate(records)]
    return {
        **trial_data(playtest.study.trial),
        "games": playtest.games,
        "trust": playtest.trust.to_json(),
        "plan": str(playtest.plan),
        "report": str(report.resolve()),
        "findings": findings,
        "too_few_games": [
            {"kind": each.kind, "question": each.question, "seemed": each.seemed or None}
            for each in playtest.open_questions
        ],
        "not_done": study.skipped,
        "ladder": [
            {"bot": r.bot, "games": r.games, **r.wins.to_json()} for r in insights.ladder_of(study)
        ],
        "progress": progress.to_json() if progress else None,
        "strongest": study.strongest,
        "head_to_head": [
            {
                "bot": r.bot,
                "rival": study.bouts[0].trial.names[1],
                "games": r.games,
                **r.wins.to_json(),
            }
            for r in insights.bouts_of(study)
        ],
        "learning": study.policy and curve_data(study.policy),
        "habits": habits_in_words(study.policy),
        "experiments": [
            {
                "subject": tried.subject,
                "verdict": tried.verdict,
                "arms": {way: {"games": n, **e.to_json()} for way, (e, n) in tried.effects.items()},
            }
            for tried in insights.experiments_of(study)
        ],
        "subjects": [*map(row_data, subject_rows(playtest.balance.judged))]
        if playtest.balance
        else [],
        "pairs": [pair_data(each) for each in playtest.balance.pairs] if playtest.balance else [],
        "components": [usage._asdict() for usage in insights.usage_of(study)],
        "cards": [
            {"card": h.card, "holders": h.holders, **h.lead.to_json()}
            for h in insights.cards_of(study)
        ],
        "roles": [
            {"role": r.role, "games": r.games, **r.wins.to_json()} for r in insights.roles_of(study)
        ],
        "flow": [
            {
                name: value.to_json() if isinstance(value, Estimate) else value
                for name, value in flow._asdict().items()
            }
            for flow in insights.flow_of(study)
        ],
        "samples": [
            tally_data(s.trial, s.confirm) for s in playtest.study.samples if s.confirm.games
        ],
        "people": people_data(people, study.trial.fingerprint),
    }


def checkup_data(game: str, checkup: Checkup) -> Json:
    problems = [
        {"check": check, "message": fault.message, **fault.place._asdict(), "setup": where}
        for check, fault, where in checkup.problems
    ]
    failed = {problem.check for problem in checkup.problems}
    checks = {
        name: "failed" if name in failed else "passed" if name in checkup.ran else "not run"
        for name in PROMISES
        if name != SCENARIOS or name in checkup.ran
    }
    found = {"problems": problems, "warnings": list(checkup.warnings)}
    return {"game": game, "ok": not problems, "checks": checks, **found}


def replay_data(saved: SavedGame, seat_mask: int) -> Json:
    match = saved.replay.match
    return {
        "game": saved.folder.reference,
        "seed": saved.record.seed,
        "bots": saved.record.bots,
        "ending": match.outcome and match.outcome.ending,
        "winners": list(match.outcome.winners) if match.outcome else [],
        "scores": match.scores,
        "turns": match.turns,
        "decisions": match.decisions,
        "log": [{"turn": t.number, "lines": t.lines} for t in turns_of(saved.replay, seat_mask)],
        "warnings": saved.warnings,
    }
