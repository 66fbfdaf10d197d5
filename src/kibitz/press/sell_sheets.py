"""One page that tells a publisher what a game is, and how well it has been tested."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import median

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.wording import count
from kibitz.engine.state.outcomes import UNFINISHED
from kibitz.folder.loading import GameFolder
from kibitz.folder.played_games import PeoplesGames
from kibitz.folder.rulebook_checks import sections_in
from kibitz.folder.rulebooks import rulebook_of
from kibitz.kit import Spinner, Token
from kibitz.kit.pictures import LooseTile
from kibitz.lab.measures.formatting import percent
from kibitz.lab.simulation.metrics import metrics_of, seat_shares
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally, median_of
from kibitz.press.boxes import PackedBox
from kibitz.press.proofs import Proof
from kibitz.press.showcase import display_of, heading_of
from kibitz.press.sizes import Size

MOST_LISTED, MOST_POINTS = 9, 6


def shows_bots(folder: GameFolder) -> bool:
    return folder.has_rules and bool({*folder.design.sell_sheet.figures} - {"people"})


def sell_sheet(
    box: PackedBox,
    sizes: tuple[Size, Size],
    bots: tuple[Trial, Tally] | None,
    people: Sequence[PeoplesGames],
    contact: str,
    proof: Proof,
) -> bytes:
    """`sizes` are the paper's and a card's."""
    rulebook, pitch = rulebook_of(box.folder, box.setup, box.contents), box.folder.design.sell_sheet
    if len(pitch.points) > MOST_POINTS:
        raise BadInput(f"A sell sheet has room for {MOST_POINTS} selling points. Keep the best.")
    recorded = list(_people(box, people)) if "people" in pitch.figures else []
    said = [f"On paper: {each}" for each in pitch.paper_playtests] + recorded
    words = {
        "hook": pitch.hook or next(iter(sections_in(rulebook).get("Overview", ())), ""),
        "points": list(pitch.points),
        "components": _components(box, sizes[1]),
        "people": said or ["No games by people are on record yet."] * ("people" in pitch.figures),
        "bots": list(_bots(*bots, pitch.figures)) if bots else [],
        "contact": contact,
    }
    data = {
        "game": heading_of(box, rulebook, proof),
        "paper": sizes[0],
        "display": display_of(box, sizes[1], proof),
        "photo": proof.image(pitch.photo, "The sell sheet") if pitch.photo else None,
        **proof.words(words, "The sell sheet"),
    }
    return proof.typeset("sell-sheet", data)[0]


def _components(box: PackedBox, card: Size) -> list[str]:
    lines = [f"{count(box.card_count, 'card')}, {card}"] if box.decks else []
    if box.boards:
        lines.append(count(len(box.boards), "board"))
    if box.tracks:
        lines.append(f"{count(len(box.tracks), 'track')} with markers")
    parts = [(part.count, str(part.name)) for part in box.parts]
    if len(lines) + len(parts) > MOST_LISTED:
        kinds = Counter[type]()
        for part in box.parts:
            kinds[type(part.picture)] += part.count
        lines += [
            count(kinds[kind], noun)
            for kind, noun in ((LooseTile, "tile"), (Token, "token"), (Spinner, "spinner"))
            if kinds[kind]
        ]
        parts = [(part.count, str(part.name)) for part in box.parts if part.picture is None]
    return lines + [f"{number} \u00d7 {name}" for number, name in parts]


def _people(box: PackedBox, groups: Sequence[PeoplesGames]) -> Iterator[str]:
    """Only games of these very rules give figures. The others are counted apart."""
    setup, others = box.setup, 0
    games: dict[bool, list[PeoplesGames]] = {False: [], True: []}
    for group in groups:
        how = group.conditions
        is_same = (how.fingerprint, how.config.options) == (box.folder.fingerprint, setup.options)
        if is_same and how.config.edition == setup.edition and not how.design:
            games[how.with_bots].append(group)
        else:
            others += len(group.played_out)
    for with_bots, alike in games.items():
        if played := [game for group in alike for game in group.played_out]:
            company = "people with bots sitting in" if with_bots else "people only"
            seats = sorted({group.conditions.config.players for group in alike if group.played_out})
            minutes = median(game.seconds for game in played) / 60
            length = count(round(minutes), "minute") if minutes >= 1 else "under a minute"
            yield (
                f"{count(len(played), 'game')} by {company}, at tables of "
                f"{', '.join(map(str, seats))}. The median game took {length}."
            )
    if others:
        yield f"{count(others, 'game')} under other rules or settings, or at a design table."


def _bots(trial: Trial, tally: Tally, figures: Sequence[str]) -> Iterator[str]:
    """Whichever figures are chosen, it says how many games they rest on."""
    metrics, games, setup = metrics_of(tally, trial), tally.games, trial.setup
    seats = count(trial.players, "player")
    yield f"{count(games, 'simulated game')} for {seats}, by {trial.bots[0]} bots."
    if "endings" in figures and not setup.endless:
        ended = games - sum(tally.endings[ending] for ending in UNFINISHED)
        yield f"{percent(ended / games)} reached an ending."
    if "length" in figures and (turns := median_of(tally.turns)) < setup.max_turns:
        yield f"The median game ran for {count(turns, 'turn')}."
    if "wins" in figures and setup.competitive:
        shares = seat_shares(tally, trial)
        listed = ", ".join(percent(share.value) for share in shares)
        yield f"Wins by seat: {listed}{_doubt(shares)}."
    elif "wins" in figures and not setup.endless:
        yield f"The bots won {percent(metrics['win_rate'].value)}{_doubt([metrics['win_rate']])}."
    if "ties" in figures and setup.competitive:
        yield f"Ties: {percent(metrics['tie_rate'].value)}."


def _doubt(shares: Sequence[Estimate]) -> str:
    """The furthest that any of their 95% intervals reaches."""
    reaches = [abs(end - share.value) for share in shares for end in share.interval or ()]
    return f", give or take {count(ceil(100 * max(reaches)), 'point')}" if reaches else ""
