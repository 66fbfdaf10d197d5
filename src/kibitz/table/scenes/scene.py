"""A whole scene."""

from collections.abc import Sequence
from pathlib import Path

from kibitz.art.placing import BoardLayout, places_in
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import Looping
from kibitz.engine.boards.boards import Board
from kibitz.engine.boards.tiles import TileCard
from kibitz.engine.components.cards import Card, Hidden
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.observation import Observation, SeenQuestion
from kibitz.engine.observation.proxies import SeenZone
from kibitz.engine.state.faults import Fault, Place, fault_from
from kibitz.kit import Look
from kibitz.table.scenes.boards import board_scene, plans_for
from kibitz.table.scenes.context import SceneContext
from kibitz.table.scenes.facts import facts_of, latest_dice, supply_fact, top_of_meter
from kibitz.table.scenes.marks import marks_of
from kibitz.table.scenes.options import question_scene
from kibitz.table.scenes.parts import parts_of
from kibitz.table.scenes.pictures import Pictures
from kibitz.table.scenes.zones import zone_scene

PLAIN = Look()
PLAYED = ("played", "trick")  # With no board, a player's zone of this name lies in the middle.


def scene_of(
    seen: Observation, gallery: Pictures, question: Question | None = None, keys: Sequence[str] = ()
) -> Json | None:
    """A fault in the look costs only its hints. After a crash there may be nothing to show."""
    trouble = None
    for look in (gallery.folder.look, PLAIN):
        try:
            with seen.watched():
                asked = seen.question(question) if question else None
                scene = draw(SceneContext(seen, gallery, look), asked, keys)
                return scene | {"trouble": trouble or _trouble_with_faces(scene, gallery)}
        except (Exception, Looping, SystemExit) as error:
            trouble = _in_words(fault_from(error, Place(str(gallery.folder.path / "look.py"), 1)))
    return None


def _trouble_with_faces(scene: Json, gallery: Pictures) -> str | None:
    """Only with those on show, since the fault may name its card."""
    places = [scene, *scene["players"]] if gallery.faults else []
    shown = (card["picture"] for at in places for zone in at["zones"] for card in zone["cards"])
    return next((_in_words(gallery.faults[each]) for each in shown if each in gallery.faults), None)


def _in_words(fault: Fault) -> str:
    return f"{Path(fault.place.file).name}, line {fault.place.line}: {fault.message}"


def draw(sight: SceneContext, question: SeenQuestion | None, keys: Sequence[str]) -> Json:
    seen, plans = sight.seen, plans_for(sight)
    options = question.shape.options if question else ()
    wanted = [part.value for option in options for part in parts_of(option, plans)]
    positions = question.positions if question else {}
    cards = {
        part: positions[part]
        for part in wanted
        if isinstance(part, Card | Hidden) and part in positions
    }
    boards = [each for each in sight.game_state.values() if isinstance(each, Board)]
    laid = {held for board in boards for _, held in board.pieces() if isinstance(held, TileCard)}
    zones = [
        (zone.owner, zone_scene(sight, zone, cards))
        for zone in seen.zones
        if not sight.hides(zone.name) and not _is_spent(sight, zone, wanted)
        if not (laid and zone and laid.issuperset(zone))  # They show on the board.
    ]
    middle = (() if plans else PLAYED) if sight.look.middle is None else sight.look.middle
    for owner, zone in zones:
        if owner is not None and zone["name"] in [name.replace("_", " ") for name in middle]:
            zone["middle"] = True
    titles = [name for name, value in sight.game_state.items() if isinstance(value, Player)]
    on_a_board = [name for name, _, _ in places_in(sight.game_state, plans)]
    facts = facts_of(sight, sight.game_state, [*titles, *on_a_board], None)
    players = [
        _player_scene(sight, player, plans, titles)
        | {"zones": [zone for owner, zone in zones if owner is player]}
        for player in seen.players
    ]
    asked = question_scene(sight, question, keys, plans) if question else None
    marks = marks_of(sight, question, plans)
    offered = asked["options"] if asked else ()
    spaces = {*marks, *[at for each in offered for at in each["targets"] + each.get("spaces", [])]}
    return {
        "turn": seen.turns,
        "live": sight.gallery.has_races,
        "score_label": sight.look.score,
        "score_most": top_of_meter(sight, "score"),
        "players": players,
        "zones": [zone for owner, zone in zones if owner is None],
        "facts": facts + [supply_fact(sight, s) for s in seen.supplies if not sight.hides(s.name)],
        "boards": [board_scene(sight, plan, spaces) for plan in plans],
        "dice": None if sight.hides("dice") else latest_dice(sight),
        "marks": marks,
        "question": asked,
        "lines": seen.log_length,
    }


def _is_spent(sight: SceneContext, zone: SeenZone, wanted: Sequence[object]) -> bool:
    """An empty face-down pile is cleared away, unless that would shift things in a race."""
    if zone or zone.seen_by != "nobody" or zone.owner or sight.gallery.has_races:
        return False
    return not any(part is zone for part in wanted)


def _player_scene(
    sight: SceneContext, player: Player, plans: list[BoardLayout], titles: list[str]
) -> Json:
    """`titles` are the game's attributes that hold a player, such as `dealer`."""
    look, state = sight.look, sight.player_states[player.seat]
    skip = ["score", *[name for name, _, _ in places_in(state, plans)]]
    notes = [sight.label(name) for name in titles if sight.game_state[name] is player]
    notes += look._notes_on(sight.seen.game, player)
    has_score = look.score and "score" in state and sight.gallery.keeps_score
    return {
        "seat": player.seat,
        "token": sight.gallery.seat_token(player.seat),
        "score": sight.words(player.score) if has_score else None,
        "facts": facts_of(sight, state, skip, player.seat),
        "notes": notes,
    }
