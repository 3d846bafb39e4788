"""The constraints that a script hands to a solver. Python is parsed, and nothing is run.

A model of the ordinary rules has bounds, givens, and one constraint each for rows, columns and
boxes. Whatever is not plainly one of those is unread.
"""

import ast
import builtins
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from satdoku.formats.common.characters import quoted

_ALL_DIFFERENT = r"Distinct|(?i:(?:add_?)?all_?diff\w*)"
_POSTING = r"[Aa]dd|post|ensure|satisfy|subject_to|assert_\w+|Model|Problem|solve"
# These post a constraint, whatever their arguments.
_CONSTRAINT = (
    r"(?i:add_?(?:\w*constr|\w*clause|\w*equality|allowed|forbidden|bool|impl|element|automaton"
    r"|inverse|exactly|at_?most|at_?least)\w*)|append_formula|Constraint(?:List)?|Table"
)
_SOLVERS = (
    r"z3|pulp|ortools|cpmpy|constraint|pysat|pycosat|pycryptosat|pycsp3|pyomo|gurobipy|mip|cvxpy"
    r"|docplex|pyscipopt|pysmt|cvc5|clingo|minizinc|gekko|highspy"
)
_IMPORT = rf"(?m)^[ \t]*(?:from|import) (?:{_SOLVERS})\b.*"
# One index in both places, as in [i][i] or [i, 8 - i].
_DIAGONAL = r"\[([a-z]\w*)(?:\]\[|, ?)(?:[\w -]{1,12}- ?)?\1(?: ?- ?1)?\]"
# A bound on one variable that is picked by hand, as in x[1][2].upBound = 0.
_BOUND = r"\d\]\.(?:(?:(?:up|low)Bound|(?i:[lu]b)) ?=[^=]|(?i:fix\w*|set_?(?:[lu]b|bounds))\()"
# What shows a constraint in a language that is not parsed.
_SIGN = (
    rf"\b(?:{_ALL_DIFFERENT}|distinct|{_CONSTRAINT}|arithm) ?\(|@constraint|\.Constraints\b"
    rf"|\b(?:{_POSTING}) ?\((?:[^()\n]|\([^()\n]{{,99}}\)){{,200}}(?:[=!<>]=|[\] ][<>][ a-z\d])"
    r"|\+=.{,200}[=<>]=|\.post\("
)
_STATUS = r"(?i)(?:un)?sat|\w*(?:optimal|feasible)"
_VARIABLE = r"(?i:\w*var\w*)|Int|Bool|dicts"
_LISTINGS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)
_LOOPS = (ast.For, ast.comprehension)
# Following a name takes time, and a plain model is far smaller than these.
_MOST_STEPS = 1000
_MOST_NODES = 400


def python_tree(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def unread_constraints(code: str, data_lines: Collection[int], size: int) -> list[str]:
    """`code` has no comments, and its grids start on `data_lines`."""
    if not re.search(rf"{_IMPORT}|{_SIGN}|{_DIAGONAL}|\+=|\b(?:{_POSTING})\(", code):
        return []
    lines = code.split("\n")
    numbers = {at for at, line in enumerate(lines, 1) if re.search(f"{_DIAGONAL}|{_BOUND}", line)}
    tree = python_tree(code)
    steps = (ast.Call, ast.Compare, ast.AugAssign, ast.Assign)
    if tree and sum(isinstance(node, steps) for node in ast.walk(tree)) <= _MOST_STEPS:
        imports_solver = re.search(_IMPORT, code) is not None
        numbers |= _SolverScript(tree, data_lines, size).unread_lines(imports_solver)
    else:
        numbers |= {at for at, line in enumerate(lines, 1) if re.search(f"{_IMPORT}|{_SIGN}", line)}
    return [f"the code {quoted(lines[at - 1].strip())}" for at in sorted(numbers)]


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def _indices(node: ast.AST) -> list[ast.expr]:
    """Those of `x[i][j]` and of `x[i, j]` alike."""
    if not isinstance(node, ast.Subscript):
        return []
    own = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return [*_indices(node.value), *own]


def _names(node: ast.AST) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name)]


class _SolverScript:
    def __init__(self, tree: ast.Module, data_lines: Collection[int], size: int) -> None:
        self._data_lines, self._size = data_lines, size
        self._nodes = list(ast.walk(tree))
        self._parents = {part: node for node in self._nodes for part in ast.iter_child_nodes(node)}
        # What is assigned or appended to each name, in the order of the text.
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        for node in sorted(self._nodes, key=lambda each: getattr(each, "lineno", 0)):
            if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._assign(target, node.value)
            elif isinstance(node, ast.Call) and _called(node) in ("append", "extend"):
                for name in _names(node.func)[:1]:
                    self._values[name.id] += node.args
        self._functions = {getattr(node, "name", "") for node in self._nodes} | {*dir(builtins)}
        self._functions -= {node.name for node in self._nodes if isinstance(node, ast.alias)}

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._values[target.id].append(value)
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                self._assign(*pair)

    def unread_lines(self, imports_solver: bool) -> set[int]:
        constraints = [node for node in self._nodes if self._is_constraint(node)]
        posted = {each for node in self._nodes for each in self._posted_by(node)}
        is_model = any(isinstance(each, ast.Call) or each in posted for each in constraints)
        if not (imports_solver or is_model):
            return set()
        kinds = {node: self._kind(node) for node in constraints}
        houses = Counter(kind for kind in kinds.values() if kind in ("line", "box"))
        # The fourth of a model with a truth value for each digit gives each cell one digit.
        is_summed = all(isinstance(n, ast.Compare) for n, kind in kinds.items() if kind in houses)
        doubted: set[str | None] = {None}
        if houses != {"line": 3 if is_summed else 2, "box": 1}:
            doubted.update(houses)
        if list(kinds.values()).count("given") > 1:
            doubted.add("given")
        lines = {getattr(node, "lineno", 1) for node, kind in kinds.items() if kind in doubted}
        if imports_solver and not houses and not lines:
            # Its rules are stated in some other way, as clauses or matrices are.
            calls = (node for node in self._nodes if isinstance(node, ast.Call))
            return {call.lineno for call in calls if re.search("(?i)solve$|^optim", _called(call))}
        return lines

    def _around(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each node that holds it, from the inside out, after the part of that which does."""
        while parent := self._parents.get(node):
            yield node, parent
            node = parent

    def _is_constraint(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            name, outer = _called(node), _called(self._parents[node])
            # A function from elsewhere may make any constraint.
            is_foreign = name.islower() and name not in self._functions
            is_foreign &= isinstance(node.func, ast.Name) and outer.lower() == "add"
            if is_foreign or re.fullmatch(_CONSTRAINT, name):
                inner = (each for part in node.args for each in self._sources(part))
                return self._is_relation(node) or not any(map(self._is_relation, inner))
        return self._is_relation(node)

    def _is_relation(self, node: ast.AST) -> bool:
        """An all-different, or a comparison whose truth the script does not ask for itself."""
        if not isinstance(node, ast.Compare):
            return re.fullmatch(_ALL_DIFFERENT, _called(node)) is not None
        if isinstance(node.ops[0], ast.In | ast.NotIn | ast.Is | ast.IsNot):
            return False
        other = node.comparators[0]
        if re.fullmatch(_STATUS, getattr(other, "attr", None) or getattr(other, "id", "")):
            return False
        return not any(
            part is getattr(whole, "test", None)
            or part is getattr(whole, "slice", None)
            or part in getattr(whole, "ifs", ())
            or _called(whole) in ("print", "all", "any")
            for part, whole in self._around(node)
        )

    def _posted_by(self, node: ast.AST) -> list[ast.AST]:
        """What it hands to a solver, if it is a call such as `add`, or a += that is no count."""
        if isinstance(node, ast.AugAssign):
            first = self._values.get(getattr(node.target, "id", ""), [node])[0]
            return [] if isinstance(first, ast.Constant) else self._sources(node.value)
        if isinstance(node, ast.Call) and re.fullmatch(f"{_POSTING}|{_CONSTRAINT}", _called(node)):
            return [each for part in node.args for each in self._sources(part)]
        return []

    def _meanings(self, name: ast.Name) -> list[ast.expr]:
        """What the nearest loop over it runs through, or else what it was last made of."""
        for _, whole in self._around(name):
            for loop in [whole] if isinstance(whole, ast.For) else getattr(whole, "generators", ()):
                if name.id in (each.id for each in _names(loop.target)):
                    return [loop.iter]
        values = self._values.get(name.id, [])
        before = [value for value in values if value.lineno <= name.lineno] or values
        is_fresh = [isinstance(self._parents[value], ast.Assign | ast.Tuple) for value in before]
        return before[max((at for at, fresh in enumerate(is_fresh) if fresh), default=0) :]

    def _sources(self, node: ast.AST) -> list[ast.AST]:
        """Its parts, and those of whatever its names stand for, short of the solver's variables."""
        found: dict[ast.AST, None] = {}
        waiting = [node]
        while waiting and len(found) < _MOST_NODES:
            # All uses of an operator share one node, which has no place in the text.
            if (each := waiting.pop()) in found or not each._fields:
                continue
            found[each] = None
            if isinstance(each, ast.Name):
                waiting += self._meanings(each)
            elif isinstance(each, ast.Subscript):
                waiting += _indices(each)
            elif not self._is_data(each) and not self._is_variable(each):
                waiting += ast.iter_child_nodes(each)
        return list(found)

    def _is_data(self, node: ast.AST) -> bool:
        is_text = isinstance(getattr(node, "value", None), str)
        is_literal = is_text or isinstance(node, ast.List | ast.Tuple)
        return is_literal and getattr(node, "lineno", 0) in self._data_lines

    def _is_variable(self, node: ast.AST) -> bool:
        while isinstance(node, _LISTINGS):
            node = node.value if isinstance(node, ast.DictComp) else node.elt
        return re.fullmatch(_VARIABLE, _called(node)) is not None

    def _number(self, node: ast.AST) -> int | None:
        for each in (self._meanings(node) if isinstance(node, ast.Name) else [node])[:1]:
            if isinstance(each, ast.Constant) and isinstance(each.value, int):
                return each.value
            if _called(each) == "len":
                return self._size
        return None

    def _kind(self, node: ast.AST) -> str | None:
        """Which part of the ordinary rules it states, if any."""
        for _, whole in self._around(node):
            if isinstance(whole, ast.UnaryOp) or _called(whole) in ("Not", "Xor"):
                return None
        if isinstance(node, ast.Call):
            if not re.fullmatch(_ALL_DIFFERENT, _called(node)):
                return None
            # python-constraint has the cells beside the constraint.
            cells = node.args or getattr(self._parents[node], "args", [])[1:]
            return self._house(node, cells[0]) if len(cells) == 1 else None
        assert isinstance(node, ast.Compare)
        sides = [node.left, *node.comparators]
        if not isinstance(node.ops[0], ast.Eq):
            return "bound" if all(map(self._is_bound, sides, node.ops, sides[1:])) else None
        total = node.left
        if isinstance(total, ast.Call) and re.search("(?i)sum$", _called(total)):
            is_one = self._number(sides[1]) == 1 and len(total.args) == 1
            return self._house(node, total.args[0]) if is_one else None
        return self._given(*sides[:2]) or self._given(*sides[1::-1])

    def _is_bound(self, left: ast.expr, relation: ast.cmpop, right: ast.expr) -> bool:
        """Whether it allows every digit."""
        if isinstance(relation, ast.Gt | ast.GtE):
            left, right = right, left
        elif not isinstance(relation, ast.Lt | ast.LtE):
            return False
        gap = int(isinstance(relation, ast.Lt | ast.Gt))
        low, high = self._number(left), self._number(right)
        if high is None:
            return low == 1 - gap and isinstance(right, ast.Name | ast.Subscript)
        return high == self._size + gap and isinstance(left, ast.Name | ast.Subscript)

    def _is_from_grid(self, node: ast.AST) -> bool:
        """Whether it is the grid, a part of it, or a parameter by which that may be passed."""
        if isinstance(node, ast.Call) and _called(node) == "int" and node.args:
            node = node.args[0]
        table = node
        while isinstance(table, ast.Subscript):
            table = table.value
        sources = self._sources(table) if isinstance(table, ast.Name) else []
        if any(isinstance(each, ast.BinOp) for each in sources):
            return False
        functions = (whole for _, whole in self._around(node) if isinstance(whole, ast.FunctionDef))
        parameters = {each.arg for function in functions for each in function.args.args}
        tables = (each for each in sources if each is not node)
        return any(self._is_data(e) or getattr(e, "id", None) in parameters for e in tables)

    def _given(self, cell: ast.expr, value: ast.expr) -> str | None:
        indices = _indices(cell)
        if not indices or not all(map(_names, indices)):
            return None
        if self._is_from_grid(cell) and self._number(value) == 0:
            return "blank"
        meanings = self._meanings(value) if isinstance(value, ast.Name) else []
        value = next((each for each in meanings if isinstance(each, ast.Subscript)), value)
        places = list(map(ast.dump, _indices(value)))
        if self._is_from_grid(value) and places in ([], list(map(ast.dump, indices))):
            return "given"
        is_digit = self._number(value) == 1 and len(indices) == 3
        parts = (part for index in indices for part in ast.walk(index))
        return "given" if is_digit and any(map(self._is_from_grid, parts)) else None

    def _house(self, constraint: ast.AST, cells: ast.expr) -> str | None:
        """A line or a box, if loops over whole ranges pick its cells, and nothing filters them."""
        sources = self._sources(cells)
        around = {whole for each in (constraint, *sources) for _, whole in self._around(each)}
        guards = [whole.test for whole in around if isinstance(whole, ast.If)]
        guards += [t for whole in around for g in getattr(whole, "generators", ()) for t in g.ifs]
        if any("__name__" not in (name.id for name in _names(test)) for test in guards):
            return None
        if not all(map(self._is_regular, sources)):
            return None
        picked = [each for each in sources if isinstance(each, ast.Subscript)]
        if len(picked) > 1 or any(isinstance(i, ast.Constant) for p in picked for i in _indices(p)):
            return None
        # Within a box the cells lie side by side, so no loop of its own takes larger steps.
        own = {n.id for loop in getattr(cells, "generators", ()) for n in _names(loop.target)}
        products = [each for each in sources if isinstance(getattr(each, "op", None), ast.Mult)]
        factors = (part for each in products for part in ast.iter_child_nodes(each))
        if any(getattr(factor, "id", None) in own for factor in factors):
            return None
        steps = (_called(x) == "range" and len(getattr(x, "args", ())) == 3 for x in sources)
        return "box" if products or any(steps) or any(map(self._is_listed, sources)) else "line"

    def _is_listed(self, node: ast.AST) -> bool:
        """Whether it lists where the boxes begin, as (0, 3, 6) does."""
        starts = [self._number(each) for each in getattr(node, "elts", ())]
        count = len(starts)
        return 1 < count < self._size and starts == list(range(0, self._size, self._size // count))

    def _is_regular(self, node: ast.AST) -> bool:
        """Whether it neither lists cells by hand, nor joins a second family of houses to one."""
        if isinstance(node, ast.Name):
            return sum(getattr(each, "elts", None) != [] for each in self._meanings(node)) < 2
        if isinstance(node, ast.BinOp):
            parts = self._meanings(node.left) if isinstance(node.left, ast.Name) else [node.left]
            made = (each for each in parts if not isinstance(self._parents[each], _LOOPS))
            return not any(isinstance(each, ast.List | ast.ListComp) for each in made)
        if isinstance(node, ast.List | ast.Tuple):
            numbers = [each.value for each in node.elts if isinstance(each, ast.Constant)]
            counts = list(map(str, numbers)) == [str(at + 1) for at in range(self._size)]
            is_plain = not numbers or counts or self._is_listed(node)
            return is_plain and not self._is_data(node)
        if isinstance(node, ast.Call) and _called(node) == "range" and node.args:
            start, *rest = map(self._number, node.args)
            stop = (rest[0] if rest else start) or self._size
            first = (start or 0) if rest else 0
            # A range with a step may end short of the grid's side.
            return first < 2 and (len(rest) > 1 or self._size % max(stop - first, 1) == 0)
        return not isinstance(node, ast.IfExp)
