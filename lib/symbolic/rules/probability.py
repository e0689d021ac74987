"""Write p(...), E(...) and Var(...) out in terms of one joint distribution of π, y and y*."""

import sympy

from lib.symbolic.notation.lines import (
    COURSE_SYMBOLS,
    RANDOM_VARIABLES,
    TRIALS,
    Expr,
    InputError,
    Line,
    Node,
    Undecided,
    node,
    op_of,
    pi,
    walk,
    y,
    y_new,
)
from lib.symbolic.notation.reading import read

Variables = frozenset[Expr]
PARAMETERS = [x for x in COURSE_SYMBOLS if x not in RANDOM_VARIABLES]
ZERO, ONE, TWO = map(sympy.Integer, range(3))

# A counterexample needs numbers, so whatever the model leaves open is filled in from here.
EXAMPLE_MODEL = {
    frozenset([pi]): "Beta(2, 3)",
    frozenset([pi, y]): "binomial(n, y) * pi**y * (1 - pi)**(n - y) * p(pi)",
    frozenset(
        [pi, y_new]
    ): "binomial(n_new, y_new) * pi**y_new * (1 - pi)**(n_new - y_new) * p(pi)",
    frozenset([pi, y, y_new]): """p(y | pi) * p(y_new | pi) * p(pi)
        * (1 + (y - E(y | pi)) * (y_new - E(y_new | pi)) / ((n + 1) * (n_new + 1)))""",
}
EXAMPLE_WORDS = "Where the model is left open, this takes binomial counts and a Beta(2, 3) prior."
USED_EXAMPLE = sympy.Dummy("example")


class Model:
    """What `where` says about probabilities. Each p(A | B) = f fixes p(A, B) as f p(B)."""

    def __init__(self, definitions: dict[Expr, Line]) -> None:
        self.definitions = definitions
        self.rules: dict[Variables, tuple[Variables, Line]] = {}

    def define(self, probability: Node, formula: Line) -> None:
        subject, condition = (frozenset(part.args) for part in probability.args)
        if not subject | condition <= set(RANDOM_VARIABLES):
            raise InputError("In where, give a probability for all values, as in p(y | pi).")
        if subject | condition in self.rules:
            raise InputError("Two entries of where fix the same joint probability. Keep one.")
        self.rules[subject | condition] = condition, formula

    def write_out(self, line: Node, concrete: bool) -> Line:
        subject, condition = line.args
        events = condition.args + (subject.args if line.op == "p" else ())
        known = frozenset(map(_variable, condition.args))
        if line.op == "p":
            result = self._conditional(frozenset(map(_variable, events)), known, concrete)
        elif line.op == "E":
            result = self._expectation(subject.args[0], known, concrete)
        else:
            square = self._expectation(node("**", subject.args[0], TWO), known, concrete)
            mean = self._expectation(subject.args[0], known, concrete)
            result = node("+", square, node("-", node("**", mean, TWO)))
        # Through temporary names, so that no value is affected by another's substitution.
        fixed = [(*event.args, sympy.Dummy()) for event in events if op_of(event) == "="]
        for variable, _, temporary in fixed:
            result = node("Subs", result, variable, temporary)
        for _, value, temporary in fixed:
            result = node("Subs", result, temporary, value)
        return result

    def _expectation(self, function: Line, known: Variables, concrete: bool) -> Line:
        unknown = self._random_variables_in(function) - known
        total = node("*", function, self._conditional(unknown | known, known, concrete))
        for variable in sorted(unknown, key=RANDOM_VARIABLES.index):
            op, top = ("Integral", ONE) if variable == pi else ("Sum", TRIALS[variable])
            total = node(op, total, variable, ZERO, top)
        return total

    def _random_variables_in(self, line: Line) -> Variables:
        parts = set(walk(line))
        found = parts & set(RANDOM_VARIABLES) | {pi for part in parts if op_of(part) == "Beta"}
        abbreviations = (parts & self.definitions.keys()) - found
        return frozenset(found).union(
            *(self._random_variables_in(self.definitions[name]) for name in abbreviations)
        )

    def _conditional(self, variables: Variables, known: Variables, concrete: bool) -> Line:
        if variables in self.rules and self.rules[variables][0] == known:
            formula = self.rules[variables][1]
            return node("density at", pi, formula) if pi in variables - known else formula
        return node("/", self._joint(variables, concrete), self._joint(known, concrete))

    def _joint(self, variables: Variables, concrete: bool) -> Line:
        if not variables:
            return ONE
        if variables in self.rules:
            known = self.rules[variables][0]
            return node(
                "*", self._conditional(variables, known, concrete), self._joint(known, concrete)
            )
        counts = [variable for variable in TRIALS if variable in variables]
        # Which counts these are, their values, and all else that their probability may depend on.
        arguments = [sympy.Integer(sum(2 ** (v == y_new) for v in counts)), *counts, *PARAMETERS]
        if pi not in variables:
            if not self._posterior_is_given(variables):
                return node("Integral", self._joint(variables | {pi}, concrete), pi, ZERO, ONE)
            if concrete and frozenset([pi]) in self.rules:
                raise Undecided("The model gives a prior and a posterior, but no likelihood.")
            uniform = [node("/", ONE, node("+", TRIALS[count], ONE)) for count in counts]
            return node("*", *uniform) if concrete else node("likelihood", -ONE, *arguments)
        if concrete and not counts and self._posterior_is_given(frozenset([y])):
            return node("Sum", self._joint(variables | {y}, concrete), y, ZERO, TRIALS[y])
        if concrete:
            example = read(EXAMPLE_MODEL[variables], {x.name: x for x in COURSE_SYMBOLS})
            return node("*", USED_EXAMPLE, example)
        if not counts:
            return node("density at", pi, node("prior", pi, *PARAMETERS))
        return node("*", node("likelihood", pi, *arguments), self._joint(frozenset([pi]), concrete))

    def _posterior_is_given(self, counts: Variables) -> bool:
        return counts | {pi} in self.rules and self.rules[counts | {pi}][0] == counts


def _variable(event: Line) -> Expr:
    return event.args[0] if op_of(event) == "=" else event
