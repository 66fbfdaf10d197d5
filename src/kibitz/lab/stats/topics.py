"""The keys of a tally: a kind of thing, and which one of that kind."""

from enum import StrEnum


class Kind(StrEnum):
    """The first are kinds of finding, and go by these names in reports."""

    CRASH = "crash"
    DEAD_END = "dead-end"
    DEAD_RULE = "dead-rule"
    STALL = "stall"
    SHORTAGE = "shortage"
    TIES = "ties"
    EMPTY_TURNS = "empty-turns"
    DOMINANT = "dominant-strategy"

    WIN = "win"
    ORDER = "turn order"
    LOSS = "loss"
    EDGE = "edge"
    MARGIN = "margin"
    LEAD = "lead"
    SUBJECT = "subject"
    HELD = "held"
    ROLE = "role"
    ROLE_SHARE = "role share"
    PEAK = "peak"
    STOCK = "stock"
    MET = "met"
    TIME = "time"
    SCORE = "score"
    JUDGED = "growth judged"
    FELL = "fell"
    PLATEAU = "plateau"
    RUNAWAY = "runaway"


Topic = tuple[Kind, str]
