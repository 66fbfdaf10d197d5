"""A rulebook as a tree of data, so that none of its words is ever run as Typst."""

from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from kibitz.art.designs import plain_signs
from kibitz.engine.base.data import Json
from kibitz.folder.catalogue import RULEBOOK
from kibitz.folder.rulebooks import markdown
from kibitz.press.proofs import Proof


def prose_of(rulebook: str, proof: Proof) -> list[Json]:
    """Without its title, which the page has already."""
    blocks = SyntaxTreeNode(markdown().parse(rulebook)).children
    if blocks and blocks[0].tag == "h1":
        blocks = blocks[1:]
    top = min((int(block.tag[1]) for block in blocks if block.type == "heading"), default=1)

    def data(node: SyntaxTreeNode) -> Json:
        found: Json = {"type": node.type, "parts": [*map(data, node.children)]}
        if node.type == "heading":
            found["major"] = int(node.tag[1]) <= top
        elif node.type == "ordered_list":
            found["start"] = int(node.attrs.get("start", 1))
        elif node.type == "image":
            found["image"] = proof.image(unquote(str(node.attrs["src"])), RULEBOOK)
        elif node.type == "link":
            found["address"] = address if "://" in (address := str(node.attrs["href"])) else ""
        elif node.type in ("th", "td"):
            found["align"] = str(node.attrs.get("style", "")).removeprefix("text-align:")
        elif not node.children:
            found["text"] = plain_signs(node.content)
        return found

    return proof.words([*map(data, blocks)], RULEBOOK)
