"""Arrange the lines of a derivation, with their reasons, on a page of fixed width."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from lib.symbolic.lines import Line, op_of
from lib.symbolic.typesetting import (
    EMPTY,
    Box,
    factors,
    integral_ends,
    join,
    terms,
    typeset,
    words,
)

PAGE = 43.0  # ems: under 800 px at the type size of JupyterLab and of the website
NARROWEST_REASON = 11.0
LONGEST_LEFT_SIDE = 8.0
EMS_PER_CHARACTER = 0.43
TIMES = Box(r"{}\times", " × ", 1.23)
GREY, RED = "#808080", "#e0443e"  # legible on light and dark backgrounds
Piece = Box | tuple[Box, Box]


class Row(NamedTuple):
    relation: Box
    line: Line
    reason: str
    failed: bool = False


def as_text(left: Line | None, rows: list[Row], notes: list[list[Box]]) -> str:
    lines = [] if left is None else [typeset(left).text]
    for row in rows:
        reason = f"    [{row.reason}]" if row.reason else ""
        lines.append(f"{row.relation.text:>3} {typeset(row.line).text}{reason}")
    return "\n".join(lines + [join(EMPTY, note).text for note in notes])


def as_latex(left: Line | None, rows: list[Row], notes: list[list[Box]]) -> str:
    if left is not None and typeset(left).width > LONGEST_LEFT_SIDE:
        left, rows = None, [Row(EMPTY, left, ""), *rows]
    head = EMPTY if left is None else typeset(left)
    room = PAGE - head.width - max(row.relation.width for row in rows) - 1
    broken = [_fill(_pieces(row.line, room - 2), room, indent=2) for row in rows]
    spare = room - max(part.width for parts in broken for part in parts) - 2.5
    longest = max(len(row.reason) for row in rows) * EMS_PER_CHARACTER
    beside = spare >= min(NARROWEST_REASON, longest)
    table = []
    for i, (row, parts) in enumerate(zip(rows, broken, strict=True)):
        cells = [[rf"\displaystyle {{}}{part.latex}"] for part in parts]
        reason = _paragraph(row.reason, spare if beside else room, RED if row.failed else GREY)
        if beside:
            cells[-1].append(reason)
        elif reason:
            cells.append([reason])
        for j, cell in enumerate(cells):
            start = rf"{head.latex if i == 0 else ''} {row.relation.latex}" if j == 0 else ""
            indent = r"\qquad " if 0 < j < len(parts) else ""
            gap = "1.1em" if j == len(cells) - 1 else "0.6em"
            line = rf"\displaystyle {start} & \!\!\!{indent}{' & '.join(cell)}"
            table.append(line + rf" \\[{gap}]")
    chain = _array("rll" if beside else "rl", "\n".join(table).rpartition(r" \\[")[0])
    footer = [part.latex for note in notes for part in _fill(note, PAGE - 1, indent=0)]
    blocks = [chain, *(rf"\ \ \displaystyle {part}" for part in footer)]
    return "$\\displaystyle " + _array("l", "\\\\[0.8em]\n".join(blocks)) + "$"


def _array(columns: str, body: str) -> str:
    return f"\\begin{{array}}{{{columns}}}\n{body}\n\\end{{array}}"


def _paragraph(text: str, width: float, colour: str) -> str:
    lines = textwrap.wrap(text, max(10, int(width / EMS_PER_CHARACTER)))
    small = [rf"{{\small {words(line).latex}}}" for line in lines]
    if not small:
        return ""
    body = _array("l", r" \\ ".join(small))
    return rf"{{\color{{{colour}}} {body}}}"


def _pieces(line: Line, room: float) -> list[Piece]:
    """Cut a line that is too wide where a new row could start.

    A pair is the piece as it continues a row, and as it starts one.
    """
    box = typeset(line)
    if box.width <= room:
        return [box]
    match op_of(line), line.args:
        case "+", parts:
            return [
                piece
                for term, part in zip(terms(line), parts, strict=True)
                for piece in (
                    [term] if term.width <= room else _signed(part, part is parts[0], room)
                )
            ]
        case "*", parts:
            pieces: list[Piece] = []
            for (separator, factor), part in zip(factors(line), parts, strict=True):
                first, *rest = [factor] if factor.width <= room else _grouped(part, room)
                first = first[0] if isinstance(first, tuple) else first
                pieces += [(separator + first, TIMES + first) if pieces else first, *rest]
            return pieces
        case "/", (above, below):
            return [*_grouped(above, room), *_enclosed(Box(r"\Big/ \Big[", "", 1.6), below, room)]
        case "Integral" | "Sum", (body, *_):
            before, after = integral_ends(line)
            return _between(before, _grouped(body, room - before.width - after.width), after)
        case "and", parts:
            boxes = [_pieces(part, room) for part in parts]
            comma = Box(r",\quad", "", 1.45)
            return [p for b in boxes[:-1] for p in _between(EMPTY, b, comma)] + boxes[-1]
        case "=", (left, right):
            return _pieces(left, room) + _between(Box("{}=", "", 1.34), _pieces(right, room), EMPTY)
    return [box]


def _signed(term: Line, first: bool, room: float) -> list[Piece]:
    sign, term = ("-", term.args[0]) if op_of(term) == "-" else ("" if first else "+", term)
    return _between(Box(sign, "", 1.23), _grouped(term, room - 1.23), EMPTY)


def _grouped(line: Line, room: float) -> list[Piece]:
    if op_of(line) in ("+", "-"):
        return _enclosed(Box(r"\Big[", "", 0.6), line, room)
    return _pieces(line, room)


def _enclosed(opening: Box, line: Line, room: float) -> list[Piece]:
    return _between(opening, _pieces(line, room - 2), Box(r"\Big]", "", 0.6))


def _between(before: Box, pieces: list[Piece], after: Box) -> list[Piece]:
    pairs = [piece if isinstance(piece, tuple) else (piece, piece) for piece in pieces]
    pairs[0] = before + pairs[0][0], before + pairs[0][1]
    pairs[-1] = pairs[-1][0] + after, pairs[-1][1] + after
    return [*pairs]


def _fill(pieces: Sequence[Piece], room: float, indent: float) -> list[Box]:
    rows: list[Box] = []
    for piece in pieces:
        continuing, starting = piece if isinstance(piece, tuple) else (piece, piece)
        if rows and rows[-1].width + continuing.width <= room:
            rows[-1] += continuing
        else:
            rows.append(starting + Box("", "", indent if rows else 0))
    return rows
