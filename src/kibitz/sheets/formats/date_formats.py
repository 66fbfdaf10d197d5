"""A workbook's date or time as its cell shows it."""

import re
from datetime import date, datetime, time, timedelta

_TOKEN = re.compile(r'(?is)"[^"]*"?|\[[^\]]*\]|\\.|am/pm|y+|m+|d+|h+|s+|.')
_BY_LOCALE = ("mm-dd-yy", "yyyy-mm-dd h:mm:ss")  # These are shown as each computer sees fit.
_DAY_ZERO = datetime(2000, 1, 1)


def formatted_date(value: date | time | timedelta, code: str) -> str:
    if code in _BY_LOCALE:
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        moment = _DAY_ZERO + value
    elif isinstance(value, time):
        moment = datetime.combine(_DAY_ZERO, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    tokens = _TOKEN.findall(code.partition(";")[0])
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in code.lower() else moment.hour
    seconds = int((moment - _DAY_ZERO).total_seconds())
    words = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "am/pm": "%p"}
    numbers = {"y": moment.year, "d": moment.day, "h": hour, "s": moment.second}
    numbers |= {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    texts = []
    for at, token in enumerate(tokens):
        sign = token.lower()
        before, after = "".join(tokens[:at]).lower(), "".join(tokens[at + 1 :]).lower()
        is_minutes = re.search(r"h\W*$", before) or re.match(r"\W*s", after)
        numbers["m"] = moment.minute if is_minutes else moment.month
        if sign in words:
            texts.append(moment.strftime(words[sign]))
        elif (number := numbers.get(sign[:2] if sign[0] == "[" else sign[0])) is not None:
            texts.append(str(number).zfill(min(len(sign.strip("[]")), 2)))
        elif sign[0] != "[":
            texts.append(token.strip('"').removeprefix("\\"))
    return "".join(texts)
