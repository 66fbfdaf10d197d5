"""A workbook's number as its cell shows it, by the format codes of ECMA-376."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_LONGEST_CODE = 255  # Excel's own limit.
_GENERAL_DIGITS = 10
_TOKEN = re.compile(r'(?is)"[^"]*"?|\[[^\]]*\]|[\\_*].|general|e[+-]|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d*\.?\d+)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, "<>": operator.ne}
_PADDING = {"0": "0", "#": "", "?": " "}
_FRACTION = re.compile(r"(?:([0#?,]+)[^0#?/]+)?[0#?]+/([1-9]\d*|[0#?]+)")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    """`shape` has a character for each token, with a space for any that is only text."""

    tokens: list[str]
    shape: str
    condition: re.Match[str] | None


def formatted(number: Decimal, code: str) -> str:
    section, sign = _chosen(_sections(code[:_LONGEST_CODE] or "General"), number)
    size = abs(number) * 100 ** section.shape.count("%")
    texts = [_literal(token) for token in section.tokens]
    if (at := section.shape.find("G")) >= 0:
        places = max(_GENERAL_DIGITS - len(str(int(size))), 0)
        texts[at] = (
            f"{(_ROUNDING.quantize(size, Decimal(1).scaleb(-places)) or size).normalize():f}"
        )
    elif fraction := _FRACTION.search(section.shape):
        texts[slice(*fraction.span())] = [_as_fraction(size, *fraction.groups())]
    elif not _fill_digits(texts, section.shape, size):
        sign = ""
    return " ".join((sign + "".join(texts)).split())


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    if len(parts) > 1 and "@" in parts[-1]:  # That one is for text.
        parts.pop()
    return [
        _Section(
            tokens,
            "".join(map(_shape, tokens)),
            next(filter(None, map(_CONDITION.fullmatch, tokens)), None),
        )
        for tokens in parts[:3]
    ]


def _shape(token: str) -> str:
    if token.lower() in ("general", "@"):
        return "G"
    if token.lower() in ("e+", "e-"):
        return "E"
    return token if len(token) == 1 and token in "0123456789#?.,%/" else " "


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    match token[0]:
        case '"':
            return token.strip('"')
        case "\\":
            return token[1]
        case "[":  # Of colours, conditions and currencies, only the last show.
            return token[2:-1].partition("-")[0] if token[1] == "$" else ""
        case "_" | "*":
            return " " if token[0] == "_" else ""
    return token


def _chosen(sections: list[_Section], number: Decimal) -> tuple[_Section, str]:
    """A section that is only for negative numbers writes its own sign."""
    minus = "-" if number < 0 else ""
    if not any(section.condition for section in sections):
        if number < 0 and len(sections) > 1:
            return sections[1], ""
        return sections[2 if number == 0 and len(sections) > 2 else 0], minus
    for section in sections:
        if section.condition is None:
            return section, "" if "-" in map(_literal, section.tokens) else minus
        test, bound = section.condition[1], Decimal(section.condition[2])
        if _COMPARISONS[test](number, bound):
            return section, "" if test in ("<", "<=", "=") and bound <= 0 else minus
    return _sections("General")[0], minus


def _as_fraction(size: Decimal, wholes: str | None, under: str) -> str:
    whole = int(size) if wholes else 0
    if under[0] in _PADDING:
        nearest = Fraction(size - whole).limit_denominator(10 ** len(under) - 1)
        top, bottom = nearest.as_integer_ratio()
    else:
        top, bottom = int(_ROUNDING.to_integral_value((size - whole) * int(under))), int(under)
    if wholes and top % bottom == 0:
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}"


def _fill_digits(texts: list[str], shape: str, size: Decimal) -> bool:
    """Puts digits in their places, and says whether any of them is not 0."""
    end = shape.index("E") if "E" in shape else len(shape)
    point = shape.index(".") if "." in shape[:end] else end
    places = [at for at, sign in enumerate(shape) if sign in _PADDING]
    before, after = [at for at in places if at < point], [at for at in places if point < at < end]
    if not before and not after:
        return bool(size)
    grouped = False
    for commas in re.finditer(r"(?<=[0#?]),+", shape):
        texts[slice(*commas.span())] = [""] * len(commas[0])
        if commas.end() in before:
            grouped = True
        else:
            size = size.scaleb(-3 * len(commas[0]))
    if end < len(shape):
        step = max(len(before), 1)
        power = size.adjusted() // step * step if size else 0
        size = size.scaleb(-power)
        texts[end] = texts[end][0] + ("-" if power < 0 else texts[end][1].strip("-"))
        _fill_from_right(texts, [at for at in places if at > end], str(abs(power)))
    size = _ROUNDING.quantize(size, Decimal(1).scaleb(-len(after)))
    whole, _, rest = f"{size:f}".partition(".")
    rest = rest.rstrip("0")
    for place, at in enumerate(after):
        texts[at] = rest[place : place + 1] or _PADDING[texts[at]]
    if not before:
        texts[point] = whole.lstrip("0") + "."
    _fill_from_right(texts, before, whole.lstrip("0"), grouped)
    return bool(size)


def _fill_from_right(
    texts: list[str], places: list[int], digits: str, grouped: bool = False
) -> None:
    """The first place takes all the digits that are left over."""
    filled = [_PADDING[texts[at]] for at in places[: max(len(places) - len(digits), 0)]]
    filled += digits
    for at in range(len(filled) - 4, -1, -3) if grouped else ():
        if filled[at].isdecimal():
            filled[at] += ","
    for at in reversed(places):
        texts[at] = "".join(filled) if at == places[0] else filled.pop()
