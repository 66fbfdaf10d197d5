"""The one script that a report may run, which sorts a table by the heading that is pressed."""

from base64 import b64encode
from hashlib import sha256

SORTING = """
for (const button of document.querySelectorAll(".subjects th button"))
  button.onclick = () => {
    const heading = button.parentNode, body = heading.closest("table").tBodies[0];
    const isText = "text" in heading.dataset;
    const was = heading.getAttribute("aria-sort");
    const rises = was ? was === "descending" : isText;
    for (const each of heading.parentNode.children) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
    const key = (row) => row.cells[heading.cellIndex].dataset.key ?? "";
    const order = (a, b) => (rises ? 1 : -1) * (isText ? a.localeCompare(b) : a - b);
    const rows = [...body.rows].sort((a, b) => !key(a) - !key(b) || order(key(a), key(b)));
    body.append(...rows);
  };
"""
_HASH = b64encode(sha256(SORTING.encode()).digest()).decode()
SORTING_POLICY = f"img-src data:; script-src 'sha256-{_HASH}'"
