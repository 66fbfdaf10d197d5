"""The lab from Python, as in a notebook: simulate a game, playtest it or step through it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from numbers import Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from kibitz.bots.base.bot import Bot
from kibitz.engine.base.errors import BadInput, Failure, whole
from kibitz.engine.decisions.personas import Persona
from kibitz.engine.decisions.shapes import WAIT
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.folder.played_games import People
from kibitz.lab.balance.balances import run_balance
from kibitz.lab.playtest.playtests import Playtest, run_playtest
from kibitz.lab.simulation.batches import Batch, BatchOptions
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.runs import run_trial
from kibitz.lab.simulation.trials import Crashed, Trial, plan_trial, with_policies
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.schooling import train_on
from kibitz.lab.workers.pool import start_workers
from kibitz.report.base.commands import rerun_command
from kibitz.report.base.files import require_writable
from kibitz.report.base.rows import with_columns
from kibitz.report.pages.balance_page import render_balance, write_balance
from kibitz.report.pages.pages import render, write_report
from kibitz.report.results.balances import BalanceReport
from kibitz.report.results.data import finding_data
from kibitz.report.words.crashes import report_crash
from kibitz.report.words.verdicts import headline, trust_text
from kibitz.testing import Scenario

__all__ = ["BadInput", "BalanceTable", "Failure", "LoadedGame", "Report", "load"]

Bots = str | Callable[..., object] | Sequence[str | Callable[..., object]]

MOST_ROWS = 5_000_000


class Report:
    """A playtest. It shows itself in Jupyter."""

    def __init__(self, playtest: Playtest, game: str) -> None:
        self._playtest, self._rerun = playtest, rerun_command(playtest, game)
        self.findings = [finding_data(playtest, at) for at in range(len(playtest.findings))]
        self.trust = playtest.trust.to_json()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the HTML report, and each finding's record in a folder beside it."""
        require_writable(Path(path))
        write_report(self._playtest, People([]), Path(path), self._rerun)

    def _repr_html_(self) -> str:
        page = render(self._playtest, People([]), None, self._rerun, None)
        return _framed("Playtest report", page, "")

    def __repr__(self) -> str:
        titles = [f"{found['severity']}: {found['title']}" for found in self.findings]
        return "\n".join([headline(self._playtest), trust_text(self._playtest.trust), *titles])


class BalanceTable:
    """A balance run. It shows itself in Jupyter, and `rows` are ready for `pandas.DataFrame`."""

    def __init__(self, report: BalanceReport) -> None:
        self._report, data = report, report.to_json()
        self.subjects, self.pairs, self.paths = data["subjects"], data["pairs"], data["paths"]
        self.trust, self.plan, self.rows = data["trust"], data["plan"], report.flat_rows()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the HTML report, or the table if the name ends in .csv."""
        require_writable(Path(path))
        write_balance(self._report, Path(path))

    def _repr_html_(self) -> str:
        return _framed("Balance", render_balance(self._report), "allow-scripts")

    def __repr__(self) -> str:
        return f"{self._report.headline}\n{trust_text(self._report.balance.trust)}"


def _framed(title: str, page: str, allowed: str) -> str:
    """A frame keeps a report's styles from leaking into the notebook."""
    sandbox, style = (
        f'sandbox="{allowed}"' if allowed else "sandbox",
        "width:100%;height:720px;border:0",
    )
    return f'<iframe title="{title}" {sandbox} style="{style}" srcdoc="{escape(page)}"></iframe>'


class _Game(Scenario):
    """A scenario in which some seats may be bots. They answer as soon as they are asked."""

    _bots: Mapping[int, Bot] = {}

    def seat_bots(self, bots: Mapping[int, Bot]) -> None:
        self._bots = bots
        self._match.keep(past=True)

    def begin(self) -> None:
        if not (self._session.pending or self.ending):
            self.start()
        self._go(self._let_bots_answer)

    def _go_on(self, action: Callable[[], None]) -> None:
        super()._go_on(action)
        self._go(self._let_bots_answer)

    def _let_bots_answer(self) -> None:
        """In a race or a window they go first, and may wait for the one who is not a bot."""
        session = self._session
        while self._bots and not self.ending:
            for question in self._pending():
                bot = self._bots.get(seat := question.player.seat)
                picks = bot.choose(self._match, question, session.bot_random) if bot else WAIT
                if picks is not WAIT:
                    session.give(seat, picks)
                    break
            else:
                if not session.offer or any(
                    q.player.seat not in self._bots for q in session.pending
                ):
                    return
                session.let_pass()


class LoadedGame:
    """A game with its setup. Each call reads the folder afresh, so edits count at once."""

    def __init__(
        self, game: str, players: int | None, edition: str | None, options: dict[str, Any]
    ) -> None:
        folder = load_game(game)
        players = None if players is None else whole("players", players)
        configure(folder.rules, players, edition, options)
        self._game, self._options = folder.reference, options
        self._table: dict[str, Any] = {"players": players, "edition": edition}

    def simulate(
        self,
        games: int = 1000,
        *,
        bots: Bots = "random",
        rotate: bool = False,
        seed: int = 0,
        jobs: int = 1,
    ) -> list[dict[str, Any]]:
        """A row for each game, ready for `pandas.DataFrame`. A bot may be your own function."""
        games, jobs = whole("games", games), whole("jobs", jobs)
        if not 1 <= games <= MOST_ROWS:
            raise BadInput(f"games is from 1 to {MOST_ROWS:,}. For more, use `kibitz simulate`.")
        trial = self._trial(bots, seed, rotate, jobs)
        rows: list[dict[str, Any]] = []

        def keep(batch: Batch) -> None:
            rows.extend(map(with_columns, batch.rows))

        with start_workers(jobs) as workers:
            trial = with_policies(trial, workers)
            tally = run_trial(workers, trial, games, BatchOptions(rows=True), keep)
        if crash := tally.first_crash:
            raise report_crash(trial, crash, Path())
        return rows

    def playtest(
        self, time: float = 30, *, plan: str | None = None, seed: int = 0, jobs: int = 1
    ) -> Report:
        if not isinstance(time, Real) or not isinstance(plan, str | None):
            raise BadInput("time is a number of seconds, and plan is the text of a report's plan.")
        jobs = whole("jobs", jobs)
        counts, trial = Plan(float(time), plan), self._trial("random", seed, False, jobs)
        with start_workers(jobs) as workers:
            return Report(run_playtest(workers, trial, counts), self._game)

    def balance(
        self,
        time: float = 120,
        *,
        tries: Sequence[str] = (),
        plan: str | None = None,
        seed: int = 0,
        jobs: int = 1,
    ) -> BalanceTable:
        """Judge every card and option. `tries` names some to be sure of, or pairs as "A + B"."""
        if not isinstance(time, Real) or not isinstance(plan, str | None):
            raise BadInput("time is a number of seconds, and plan is the text of a report's plan.")
        jobs, asked = whole("jobs", jobs), [tries] if isinstance(tries, str) else [*map(str, tries)]
        counts, trial = Plan(float(time), plan), self._trial("random", seed, False, jobs)
        with start_workers(jobs) as workers:
            try:
                result = run_balance(workers, trial, counts, asked)
            except Crashed as crashed:
                raise report_crash(crashed.trial, crashed.example, Path()) from None
        return BalanceTable(BalanceReport(result, self._game))

    def train(self, time: float = 60, *, seed: int = 0, jobs: int = 1) -> str:
        """Train the learned bot, or go on training it. Returns its name, for use as a bot."""
        if not isinstance(time, Real):
            raise BadInput("time is a number of seconds.")
        jobs = whole("jobs", jobs)
        plan, trial = Plan(float(time)), self._trial("random", seed, False, jobs)
        with start_workers(jobs) as workers:
            return train_on(Scheduler(workers, plan, lambda _what, _share: None), trial).name

    def start(self, *, seed: int = 0, opponents: Bots | None = None, seat: int = 0) -> Scenario:
        """One game, waiting at its first question. `opponents` play every seat but `seat`."""
        table = _Game(self._game, seed=whole("seed", seed), **self._table, **self._options)
        if opponents is not None:
            table.seat_bots(self._opponents(opponents, seed, whole("seat", seat)))
        table.begin()
        return table

    def _opponents(self, bots: Bots, seed: int, seat: int) -> dict[int, Bot]:
        players = self._trial("random", seed, False, 1).players
        if not 0 <= seat < players:
            raise BadInput(f"seat is from 0 to {players - 1}, not {seat}.")
        named = [*bots] if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
        if len(named) not in (1, players - 1):
            raise BadInput(f"Name one opponent for all, or one for each of {players - 1} seats.")
        named = (named * players)[: players - 1]
        trial = with_policies(self._trial([*named[:seat], "random", *named[seat:]], seed, False, 1))
        return {at: trial.cast[bot] for at, bot in enumerate(trial.bots) if at != seat}

    def _trial(self, bots: Bots, seed: int, rotate: bool, jobs: int) -> Trial:
        names, guests = _named(bots)
        seed = whole("seed", seed)
        if guests and jobs != 1:
            raise BadInput(
                "A function cannot go to other processes. Use jobs=1, or put it in personas.py."
            )
        folder, settings = load_game(self._game), {**self._table, "options": self._options}
        return plan_trial(folder, bots=names, rotate=rotate, seed=seed, guests=guests, **settings)

    def __repr__(self) -> str:
        return f"<{load_game(self._game).name}>"


def _named(bots: Bots) -> tuple[list[str], dict[str, Persona]]:
    """A name for each bot, and the personas for those that are not names already."""
    names, functions = [], dict[str, Callable[..., object]]()
    for bot in bots if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]:
        if callable(bot):
            inner = bot.decide if isinstance(bot, Persona) else getattr(bot, "func", bot)
            own = getattr(inner, "__name__", type(bot).__name__)
            name = f"your-{own.strip('<>').replace('_', '-')}"
            while functions.setdefault(name, bot) != bot:
                name += "+"
            names.append(name)
        elif isinstance(bot, str):
            names.append(bot)
        else:
            raise BadInput(f"A bot is a name, or a function of (game, me, choice), not {bot!r}.")
    return names, {name: _persona(name, function) for name, function in functions.items()}


def _persona(name: str, bot: Callable[..., object]) -> Persona:
    if isinstance(bot, Persona):
        return bot
    # A persona's faults are laid at its code, which a partial or an object does not have.
    return Persona(name, bot if hasattr(bot, "__code__") else lambda *asked: bot(*asked))


def load(
    game: str | PathLike[str],
    /,
    *,
    players: int | None = None,
    edition: str | None = None,
    **options: object,
) -> LoadedGame:
    """A bundled game by its id, or a game folder. Other keywords set its options."""
    if not isinstance(game, str | PathLike):
        raise BadInput(f"Name a game by its id or its folder, not {game!r}.")
    return LoadedGame(fspath(game), players, edition, options)
