"""People's games, in words and as data. They stand beside the bots' and are never added to them."""

from collections.abc import Mapping
from typing import NamedTuple

from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.engine.components.declarations import Setting
from kibitz.folder.played_games import STOPS, Conditions, People, PeoplesGames
from kibitz.lab.measures.formatting import figure, metric_label, percent, setting_text, span
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, Rate, as_json
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.human_baseline import Results, plays_alike, results_of_bots, results_of_people
from kibitz.report.words import verdicts

Bots = tuple[Trial, Tally]

SHORT_VERSION = 8
FEW_GAMES = 10


class TableCell(NamedTuple):
    value: str = ""
    detail: str = ""


class Beside(NamedTuple):
    """A table of figures: each row has a label, and a cell under each of `columns`."""

    heading: str
    columns: list[str]
    rows: list[tuple[str, list[TableCell]]]
    notes: list[str]

    def to_json(self) -> Json:
        rows = [{"label": label, "cells": [c._asdict() for c in row]} for label, row in self.rows]
        return {**self._asdict(), "rows": rows}


def beside(people: PeoplesGames, bots: Bots | None, usual: Mapping[str, Setting]) -> Beside:
    """Options are named where they differ from the `usual` ones."""
    conditions, sides = people.conditions, [results_of_people(people)]
    columns = [f"{_company(conditions)}: {count(len(people.games), 'game')}"]
    notes = []
    if conditions.design:
        notes.append("At a design table the host can change the rules, rewind and see every hand.")
    if stopped := sum(sides[0].endings[ending] for ending in STOPS):
        notes.append(f"Length and wins leave out {count(stopped, 'game')} stopped early.")
    if sides[0].turns.count < FEW_GAMES:
        notes.append("So few games are only a hint.")
    if bots:
        trial, tally = bots
        sides.append(results_of_bots(tally))
        columns.append(f"Only {verdicts.bots_text(trial)}: {count(tally.games, 'game')}")
        notes.append(f"People were timed, and bots were not. {verdicts.time_model(tally)}")
    return Beside(_setup_text(conditions, usual), columns, _rows(sides, conditions), notes)


def _company(conditions: Conditions) -> str:
    return "People, with bots sitting in" if conditions.with_bots else "Only people"


def _setup_text(conditions: Conditions, usual: Mapping[str, Setting]) -> str:
    parts = [count(conditions.config.players, "player")]
    if conditions.config.edition != "default":
        parts.append(f"edition {conditions.config.edition}")
    parts += [
        setting_text(name, v)
        for name, v in sorted(conditions.config.options.items())
        if usual.get(name) != v
    ]
    return ", ".join(parts + (["at a design table"] if conditions.design else []))


def _rows(sides: list[Results], conditions: Conditions) -> list[tuple[str, list[TableCell]]]:
    rows: list[tuple[str, list[Estimate | None]]] = [
        (metric_label(name), [side.lengths.get(name) for side in sides])
        for name in ("turns", "minutes")
    ]
    for ending in sorted({ending for side in sides for ending in side.endings}):
        rows.append((f"Ending: {ending}", [side.ending_rate(ending) for side in sides]))
    together = conditions.cooperative or conditions.config.players == 1
    for seat in range(1 if together else conditions.config.players):
        label = "Won" if together else f"Seat {seat + 1} wins, ties split"
        rows.append((label, [side.win_rate(seat) for side in sides]))
    return [(label, list(map(_cell, row))) for label, row in rows if any(row)]


def _cell(estimate: Estimate | None) -> TableCell:
    if estimate is None:
        return TableCell()
    if isinstance(estimate, Rate):
        hits = f"{figure(estimate.hits)} of {estimate.observations:,}"
        return TableCell(percent(estimate.value), f"{hits}; {span(estimate)}")
    games = count(estimate.observations, "game")
    return TableCell(figure(estimate.value), f"{games}; {span(estimate, False)}")


def tables_for(playtest: Playtest, people: People) -> list[Beside]:
    """With the playtest's strongest bots beside the games that were set up as its own were."""
    study, tables = playtest.study, []
    samples = [s for s in study.tables if s.confirm.games and s.trial.group == 1]
    best = max(samples, key=lambda sample: study.strength(sample.bot), default=None)
    for group in people.groups:
        version = group.conditions.fingerprint
        is_alike = plays_alike(study.trial, group.conditions)
        bots = (best.trial, best.confirm) if best and is_alike else None
        table = beside(group, bots, study.trial.config.options)
        which = "These rules" if version == study.trial.fingerprint else "Other rules"
        heading = f"{which} (version {version[:SHORT_VERSION]}), {table.heading}"
        tables.append(table._replace(heading=heading))
    return tables


def people_data(people: People, fingerprint: str) -> Json:
    groups = [_group_data(group, fingerprint) for group in people.groups]
    return {"groups": groups, "trouble": people.trouble}


def _group_data(group: PeoplesGames, fingerprint: str) -> Json:
    conditions, results = group.conditions, results_of_people(group)
    wins = map(results.win_rate, range(conditions.config.players))
    return {
        "fingerprint": conditions.fingerprint,
        **vars(conditions.config),
        "cooperative": conditions.cooperative,
        "with_bots": conditions.with_bots,
        "design": conditions.design,
        "same_rules": conditions.fingerprint == fingerprint,
        "games": results.games,
        "played_out": results.turns.count,
        "endings": dict(sorted(results.endings.items())),
        "seat_wins": [won.to_json() for won in wins if won],
        "metrics": as_json(results.lengths),
    }
