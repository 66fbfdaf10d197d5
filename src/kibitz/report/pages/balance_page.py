"""A balance run as one HTML file that needs no network."""

from base64 import b64encode
from contextlib import suppress
from itertools import chain
from pathlib import Path

from kibitz import __version__
from kibitz.art.drawing import Artist
from kibitz.art.faces import face_for
from kibitz.bots.base.specs import RANDOM
from kibitz.engine.base.errors import Looping
from kibitz.engine.base.watchdog import loading, watchdog
from kibitz.engine.components.cards import Card, printing_of
from kibitz.lab.balance import wording as claims
from kibitz.lab.balance.judging.verdicts import Verdict
from kibitz.lab.measures import formatting
from kibitz.lab.simulation.trials import Trial, seat_bots
from kibitz.report.base.files import save
from kibitz.report.charts import charts
from kibitz.report.charts.figures import Figure
from kibitz.report.pages.pages import PLAIN_POLICY, TEMPLATES
from kibitz.report.pages.sorting import SORTING, SORTING_POLICY
from kibitz.report.results.balances import ONE_PATH, BalanceReport
from kibitz.report.words import verdicts

LABELLED = 4
PICTURE_BYTES = 20_000_000


def write_balance(report: BalanceReport, path: Path, lab_link: str | None = None) -> Path:
    is_table = path.suffix.lower() == ".csv"
    return save(path, report.to_csv() if is_table else render_balance(report, lab_link))


def render_balance(report: BalanceReport, lab_link: str | None = None) -> str:
    return TEMPLATES.get_template("balance.html").render(
        report=report,
        balance=report.balance,
        folder=report.folder,
        subjects=report.rows,
        pictures=_pictures(report),
        figure=_strength_against_cost(report),
        policy=f"{PLAIN_POLICY}; {SORTING_POLICY}",
        sorting=SORTING,
        one_path=ONE_PATH,
        lab_link=lab_link,
        version=__version__,
        claims=claims,
        verdicts=verdicts,
        wording=formatting,
    )


def _pictures(report: BalanceReport) -> dict[int, str]:
    """By subject, each as an address with the picture in it. The flawed cards come first."""
    folder, pictures, room = report.folder, {}, PICTURE_BYTES
    artist, cards = Artist(folder.path, folder.look.tokens), _cards_in(report.trial)
    for number in (row.number for row in report.rows if row.number is not None):
        card = cards.get(report.judged[number].measured.subject.printing)
        if card and room > 0:
            with suppress(Exception, Looping), loading():  # `check` says what is wrong with a look.
                drawn = b64encode(artist.svg(face_for(card, folder))).decode()
                pictures[number], room = f"data:image/svg+xml;base64,{drawn}", room - len(drawn)
    return pictures


def _cards_in(trial: Trial) -> dict[str, Card]:
    """By printing: those of its sheets, and those that its rules make as a game begins."""
    folder, setup = trial.load()
    match = seat_bots(folder, setup, [RANDOM] * setup.players, trial.seed)
    with watchdog():
        match.play(until_turn=1)
    return {printing_of(card): card for card in chain(*match.zones, folder.cards)}


def _strength_against_cost(report: BalanceReport) -> Figure | None:
    priced = [
        (row, row.cost, row.worth) for row in report.rows if row.cost is not None and row.worth
    ]
    if len({cost for _, cost, _ in priced}) < 2:
        return None
    # One name at each cost, or they would overlap.
    leaders = {cost: row.name for row, cost, _ in reversed(priced[:LABELLED])}
    points = [
        (
            charts.Point(
                row.verdict.replace("-", " "),
                "",
                worth,
                row.name if row.is_flawed or leaders.get(cost) == row.name else "",
            ),
            cost,
        )
        for row, cost, worth in priced
    ]
    numbers = [
        (
            row.name,
            f"cost {formatting.figure(cost)}",
            formatting.percent(w.value),
            formatting.span(w),
        )
        for row, cost, w in priced
    ]
    svg = charts.strength_against_cost(points, [each.replace("-", " ") for each in Verdict])
    caption = "A card's edge already allows for its price, so fair cards lie near the dashed line."
    return Figure("Strength against cost", caption, svg, numbers)
