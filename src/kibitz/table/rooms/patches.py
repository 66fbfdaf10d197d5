"""A large message, as the runs of the last one that it repeats and the text that is new.

It is made from two messages that the same page is sent, so it can tell that page nothing more.
"""

Patch = list[str | tuple[int, int]]

LONGEST_WHOLE = 16_000  # Characters. A shorter message takes less time to send than to compare.
SHORTEST_COPY = 16


def pieces_of(text: str) -> list[str]:
    """JSON, cut at each comma that follows a list or an object. link.js cuts it the same way."""
    return text.replace("},", "}\n").replace("],", "]\n").split("\n")


def patch_between(old: list[str], new: list[str]) -> Patch:
    """Each step is new text, or the start and end of some old pieces. Commas go between them."""
    # Of equal pieces the first is kept, since the longest run begins there.
    places = {p: at for at, p in reversed([*enumerate(old)]) if len(p) >= SHORTEST_COPY}
    steps: Patch = []
    written = at = 0
    while at < len(new):
        if (start := places.get(new[at])) is None:
            at += 1
            continue
        if written < at:
            steps.append(",".join(new[written:at]))
        end = start
        while at < len(new) and end < len(old) and new[at] == old[end]:
            at, end = at + 1, end + 1
        steps.append((start, end))
        written = at
    if written < len(new):
        steps.append(",".join(new[written:]))
    return steps
