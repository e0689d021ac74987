"""Arrange the lines of a derivation, with their reasons, on a page of fixed width."""

import textwrap
from typing import NamedTuple

import sympy

from lib.symbolic.notation.lines import RELATIONS, Line, Node, op_of
from lib.symbolic.notation.typesetting import (
    EMPTY,
    LIST_COMMA,
    NEGATION,
    RELATION_BOXES,
    Box,
    factors,
    signed_terms,
    typeset,
    words,
)

PAGE = 43.0  # ems: under 800 px at the type size of JupyterLab and of the website
NARROWEST_REASON = 11.0
LONGEST_LEFT_SIDE = 8.0
EMS_PER_CHARACTER = 0.43
TIMES = Box(r"\times", " × ", 1.23)
GREY, RED = "#808080", "#e0443e"  # legible on light and dark backgrounds
SLASH = Box(r"\Big/", "/", 0.9)
INDENT = 2.0
GAP_MARK = sympy.Symbol("X_gap")
Piece = tuple[Box, Box]  # as it continues a row, and as it starts one


Note = tuple[str, Node]  # a word, and the statements that it introduces


class Row(NamedTuple):
    relation: Box
    line: Line
    reason: str
    failed: bool = False


def as_text(left: Line | None, rows: list[Row], notes: list[Note]) -> str:
    lines = [] if left is None else [typeset(left).text]
    for row in rows:
        reason = f"    [{row.reason}]" if row.reason else ""
        lines.append(f"{row.relation.text:>3} {typeset(row.line).text}{reason}")
    return "\n".join(lines + [f"{word} {typeset(statements).text}" for word, statements in notes])


def as_latex(left: Line | None, rows: list[Row], notes: list[Note]) -> str:
    if left is not None and typeset(left).width > LONGEST_LEFT_SIDE:
        left, rows = None, [Row(EMPTY, left, ""), *rows]
    head = EMPTY if left is None else typeset(left)
    room = PAGE - head.width - max(row.relation.width for row in rows) - 1
    broken = [break_line(row.line, room) for row in rows]
    spare = room - max(part.width for parts in broken for part in parts) - 2.5
    longest = max(len(row.reason) for row in rows) * EMS_PER_CHARACTER
    beside = spare >= min(NARROWEST_REASON, longest)
    table = []
    for i, (row, parts) in enumerate(zip(rows, broken, strict=True)):
        cells = [[rf"\displaystyle {part.latex}"] for part in parts]
        reason = _paragraph(row.reason, spare if beside else room, RED if row.failed else GREY)
        if beside:
            cells[-1].append(reason)
        elif reason:
            cells.append([reason])
        for j, cell in enumerate(cells):
            start = rf"{head.latex if i == 0 else ''} {row.relation.latex}" if j == 0 else ""

            gap = "0.9em" if j == len(cells) - 1 else "0.5em"
            line = rf"\displaystyle {start} & \!\!\!{' & '.join(cell)}"
            table.append(line + rf" \\[{gap}]")
    chain = _array("rll" if beside else "rl", "\n".join(table).rpartition(r" \\[")[0])
    footer = [part.latex for note in notes for part in _note_rows(*note)]
    blocks = [chain, *(rf"\ \ \displaystyle {part}" for part in footer)]
    return "$\\displaystyle " + _array("l", "\\\\[0.8em]\n".join(blocks)) + "$"


def _note_rows(word: str, statements: Node) -> list[Box]:
    first, *rest = break_line(statements, PAGE - 4)
    return [words(f"{word} ") + first, *rest]


def _array(columns: str, body: str) -> str:
    return f"\\begin{{array}}{{{columns}}}\n{body}\n\\end{{array}}"


def _paragraph(text: str, width: float, colour: str) -> str:
    lines = textwrap.wrap(text, max(10, int(width / EMS_PER_CHARACTER)))
    small = [rf"{{\small {words(line).latex}}}" for line in lines]
    if not small:
        return ""
    body = _array("l", r" \\ ".join(small))
    return rf"{{\color{{{colour}}} {body}}}"


def break_line(line: Line, room: float) -> list[Box]:
    return _fill(_pieces(line, room - INDENT), room)


def _pieces(line: Line, room: float) -> list[Piece]:
    """Cut a line that is too wide at every place where a new row could start."""
    box = typeset(line)
    if box.width <= room or not isinstance(line, Node):
        return [(box, box)]
    inner = room - 3  # leaves space for the signs and brackets that go around a part
    pieces: list[Piece] = []
    match line.op, line.args:
        case "+", _:
            for sign, term in signed_terms(line):
                pieces += _between(sign, _grouped(term, inner))
        case "*", parts:
            for (separator, factor), part in zip(factors(line), parts, strict=True):
                (first, _), *rest = (
                    [(factor, factor)] if factor.width <= inner else _grouped(part, inner)
                )
                pieces += [(separator + first, TIMES + first if pieces else first), *rest]
        case "-", (x,):
            pieces = _between(NEGATION, _grouped(x, inner))
        case "/", (above, below):
            pieces = _grouped(above, inner) + _between(SLASH, _enclosed(below, inner))
        case "and", parts:
            for i, part in enumerate(parts, 1):
                pieces += _between(
                    EMPTY, _pieces(part, inner), LIST_COMMA if i < len(parts) else EMPTY
                )
        case op, (left, right) if op in RELATIONS:
            pieces = _pieces(left, inner) + _between(RELATION_BOXES[op], _pieces(right, inner))
        case op, parts:
            # Typeset the rest around a gap, and cut the widest argument to go in the gap.
            i = max(range(len(parts)), key=lambda i: typeset(parts[i]).width)
            shell = typeset(Node(op, (*parts[:i], GAP_MARK, *parts[i + 1 :])))
            ends = [
                Box(end, "", shell.width / 2) for end in shell.latex.split(typeset(GAP_MARK).latex)
            ]
            before = ends[0].latex
            if before.count("{") != before.count("}") or "\\left" in before:
                return [(box, box)]
            body = (
                _grouped if op in ("Integral", "Sum") else _pieces if "(" in before else _enclosed
            )
            pieces = _between(ends[0], body(parts[i], inner - shell.width / 2), ends[1])
    return pieces


def _grouped(line: Line, room: float) -> list[Piece]:
    return _enclosed(line, room) if op_of(line) in ("+", "-") else _pieces(line, room)


def _enclosed(line: Line, room: float) -> list[Piece]:
    return _between(Box(r"\Big[", "", 0.6), _pieces(line, room), Box(r"\Big]", "", 0.6))


def _between(before: Box, pieces: list[Piece], after: Box = EMPTY) -> list[Piece]:
    pieces[0] = before + pieces[0][0], before + pieces[0][1]
    pieces[-1] = pieces[-1][0] + after, pieces[-1][1] + after
    return pieces


def _fill(pieces: list[Piece], room: float) -> list[Box]:
    rows: list[Box] = []
    for continuing, starting in pieces:
        if rows and rows[-1].width + continuing.width <= room:
            rows[-1] += continuing
        else:
            rows.append(Box(r"\qquad {}", "", INDENT) + starting if rows else starting)
    return rows
