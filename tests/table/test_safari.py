"""Styles keep to what an older iPhone reads. No test runs Safari itself."""

import re

from kibitz.engine.base.package import ROOT

STYLES = {
    file: re.sub(r"/\*.*?\*/", "", file.read_text("utf-8"), flags=re.S)
    for file in ROOT.rglob("*.css")
}


def is_nested(style):
    """Whether a block opens inside a rule. Inside `@media` and its kin, that is ordinary."""
    blocks = []
    for heading, brace in re.findall(r"([^{};]*)([{}])", style):
        if brace == "}":
            blocks.pop()
        elif blocks and not blocks[-1].startswith("@"):
            return True
        else:
            blocks.append(heading.strip())
    return False


def test_no_rule_is_nested():
    assert is_nested("a { color: red; b { top: 0 } }") and not is_nested("@media x { a { } b { } }")
    assert [file for file, style in STYLES.items() if is_nested(style)] == []


def test_user_select_has_its_prefix():
    for file, style in STYLES.items():
        assert style.count("user-select") == 2 * style.count("-webkit-user-select"), file
