"""Beginners' slips that show in the source, each with its line and its fix."""

import ast
from collections.abc import Iterator
from string import Formatter

from kibitz.engine.state.faults import Fault, Place

_CHANCE = (
    "Games could not be replayed. Use self.roll(6), self.pick(options) or a zone's shuffle(); "
    "in a persona, choice.any_of(options)."
)
_CLOCK = "Games could not be replayed. Use the game's own clock, self.now, or count self.turns."
_FORBIDDEN_MODULES = dict.fromkeys(("random", "secrets", "uuid", "numpy.random"), _CHANCE)
_FORBIDDEN_MODULES |= dict.fromkeys(("time", "datetime"), _CLOCK)
_TELLING = ("say", "announce")

CHANGED_GLOBAL = (
    "would carry over from one game to the next. Keep it on the game, as self.something."
)


def find_slips(tree: ast.Module, file: str) -> list[Fault]:
    found = {(line, message) for node in ast.walk(tree) for line, message in _slips_in(node)}
    return [Fault(message, (Place(file, line),)) for line, message in sorted(found)]


def _slips_in(node: ast.AST) -> Iterator[tuple[int, str]]:
    match node:
        case ast.Import(names=names):
            yield from _imports(node.lineno, [alias.name for alias in names])
        case ast.ImportFrom(module=str(module), names=names, level=0):
            yield from _imports(node.lineno, [module, *(f"{module}.{a.name}" for a in names)])
        case ast.ExceptHandler(type=caught) if caught is None or _names(caught, "BaseException"):
            yield (
                node.lineno,
                "A bare `except` also catches the signals that pause and end a game. "
                "Name the error that you expect, as in `except ValueError:`.",
            )
        case ast.Global(names=names):
            yield node.lineno, f"The global `{names[0]}` {CHANGED_GLOBAL}"
        case ast.Call(func=ast.Attribute(attr=method), args=[template, *_]) if method in _TELLING:
            yield from _telling(node, template, method)
        case ast.Call(func=ast.Name(id="input")):
            yield (
                node.lineno,
                "Bots and browsers cannot answer `input`. "
                'Write self.ask(player, "Prompt", [one, another]).',
            )
        case ast.Expr(value=ast.Attribute() as unused):
            name = ast.unparse(unused)
            yield node.lineno, f"This line does nothing. Write `{name}()`, or `return {name}`."
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            yield node.lineno, "`==` only compares. To set a value, write one `=`."
        case ast.ClassDef(body=body):
            yield from _methods(body)
            yield from _replaced_zones(node, "self", _zones_in([node]))
        case ast.Module(body=body):
            seats = [
                each
                for each in body
                if isinstance(each, ast.ClassDef) and any(_names(b, "Player") for b in each.bases)
            ]
            yield from _replaced_zones(node, "player", _zones_in(seats))
        case ast.Call(func=ast.Name(id="hash" | "id" as name)):
            yield node.lineno, f"`{name}()` differs from run to run. Use a name or a seat instead."


def _methods(body: list[ast.stmt]) -> Iterator[tuple[int, str]]:
    for method in body:
        if not isinstance(method, ast.FunctionDef) or method.decorator_list:
            continue
        given = [each.arg for each in (*method.args.posonlyargs, *method.args.args)]
        if given[:1] != ["self"] and not method.name.startswith("__"):
            mended = ", ".join(dict.fromkeys(["self", *given]))
            yield method.lineno, f"A method takes `self` first: def {method.name}({mended}):"


def _zones_in(classes: list[ast.ClassDef]) -> list[str]:
    zones = []
    for line in (line for each in classes for line in each.body):
        match line:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id="zone")))
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.Call(func=ast.Name(id="zone")))
            ):
                zones.append(name)
    return zones


def _replaced_zones(tree: ast.AST, holder: str, zones: list[str]) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree) if zones else ():
        match node:
            case ast.Assign(targets=[ast.Attribute(value=ast.Name(id=whose), attr=name)]) if (
                whose == holder and name in zones
            ):
                yield (
                    node.lineno,
                    f"`{name}` is a zone, so it cannot be set with `=`. Fill it with "
                    f"{holder}.{name}.add(CARDS), and empty it with move or move_all.",
                )


def _names(node: ast.AST, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def _imports(line: int, modules: list[str]) -> Iterator[tuple[int, str]]:
    for module in modules:
        if module in _FORBIDDEN_MODULES:
            yield line, f"Rules must not use `{module}`. {_FORBIDDEN_MODULES[module]}"


def _telling(call: ast.Call, template: ast.expr, method: str) -> Iterator[tuple[int, str]]:
    match template:
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format")):
            how = "An f-string" if isinstance(template, ast.JoinedStr) else "Text built up"
            yield (
                template.lineno,
                f"{how} in `{method}` would show hidden cards to everyone. Pass the values: "
                f'self.{method}("{{player}} draws {{card}}", player=player, card=card).',
            )
        case ast.Constant(value=str(text)) if all(keyword.arg for keyword in call.keywords):
            try:
                fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
            except ValueError:
                yield (
                    template.lineno,
                    "The braces in this text do not pair up. Write {{ for a brace.",
                )
                return
            given = [keyword.arg for keyword in call.keywords]
            for name in (field.partition(".")[0] for field in fields):
                if not name.isidentifier():
                    yield template.lineno, f"Put a plain name in the braces, not {{{name}}}."
                elif name not in given:
                    yield template.lineno, f"{{{name}}} has no value. Add `{name}=...` to the call."
