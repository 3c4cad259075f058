"""What can be told of one of a student's functions from its text."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import permutations, product

from hanoi_exhibit.tools.mark import names
from hanoi_exhibit.tools.mark.names import Role

_TAKING_METHODS = ("pop", "popleft", "depiler", "depile", "dépiler", "remove", "get")
_WRITTEN_MOVE = ast.Tuple | ast.List | ast.JoinedStr


class Function:
    """A function is a `def` in a student's file. `own_functions` names all that the file has."""

    def __init__(self, node: ast.FunctionDef, owner: str | None, own_functions: Collection[str]):
        self.node = node
        self.name = node.name
        self.owner = owner  # the class of a method
        every = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        self.parameters = every[1:] if every[:1] in (["self"], ["cls"]) else every
        self.required = self.parameters[: max(0, len(self.parameters) - len(node.args.defaults))]
        self._nodes = list(ast.walk(node))
        self._own_calls = [call for call in self._calls if name_called(call) in own_functions]

    @property
    def calls(self) -> set[str]:
        """The names of the file's functions that it calls."""
        return set(map(name_called, self._own_calls))

    @cached_property
    def recursive_calls(self) -> list[ast.Call]:
        """In the order in which they are written."""
        calls = [call for call in self._own_calls if name_called(call) == self.name]
        return sorted(calls, key=_place)

    def has(self, *kinds: type[ast.AST]) -> bool:
        return any(isinstance(node, kinds) for node in self._nodes)

    def arguments_of(self, call: ast.Call) -> dict[str, ast.expr]:
        """Of a call to this function, by parameter."""
        by_place = dict(zip(self.parameters, call.args, strict=False))
        return by_place | {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}

    @cached_property
    def size(self) -> str | None:
        """The parameter that is most like the number of disks."""
        signs = Counter(self._signs_of_size())
        likeliest = max(self.parameters, key=lambda name: signs[name], default=None)
        if likeliest and (signs[likeliest] or len(self.required) == 1):
            return likeliest
        return None

    @cached_property
    def pegs(self) -> list[str]:
        """The parameters that stand for pegs. There are three at most."""
        others = [name for name in self.parameters if name != self.size]
        return [name for name in others if not self.other_purpose(name)][: len(Role)]

    def other_purpose(self, parameter: str) -> str | None:
        """A parameter that is no peg may hold the "moves", the "towers" or a "count"."""
        passed = [self.arguments_of(call).get(parameter) for call in self.recursive_calls]
        if any(_is_a_count(parameter, value) for value in passed):
            return "count"
        stays = all(value is None or _is_named(value, parameter) for value in passed)
        if not stays or names.role_in(parameter) is not None or parameter in self._taken_from:
            return None
        for node in self._nodes:
            if isinstance(node, ast.Subscript) and _is_named(node.value, parameter):
                return "towers" if isinstance(node.slice, ast.Name) else "count"
        for call in self._calls:
            adds_a_move = call.args and isinstance(call.args[0], _WRITTEN_MOVE)
            is_added_to = isinstance(call.func, ast.Attribute) and call.func.attr == "append"
            if is_added_to and _receiver(call) == parameter and (passed or adds_a_move):
                return "moves"
        return None

    @cached_property
    def named_roles(self) -> dict[Role, str]:
        """The pegs whose names say what they are for."""
        roles = [names.role_in(name) for name in self.pegs]
        pairs = zip(roles, self.pegs, strict=True)
        return {role: name for role, name in pairs if role is not None and roles.count(role) == 1}

    @cached_property
    def roles(self) -> dict[Role, str]:
        """Every peg's role: by its name, or else the recursive calls, the move, or its order."""
        roles = dict(self.named_roles)
        ends = self.move[1] if self.move else ()
        by_the_move = zip((Role.SOURCE, Role.TARGET), ends, strict=False)
        in_order = product((Role.SOURCE, Role.TARGET, Role.SPARE), self.pegs)
        for role, peg in (*self._roles_in_right_calls(), *by_the_move, *in_order):
            if role not in roles and peg not in roles.values():
                roles[role] = peg
        return roles

    def _roles_in_right_calls(self) -> list[tuple[Role, str]]:
        """There are none unless both recursive calls are right for one order of the pegs."""
        given = [
            {name: ast.unparse(value) for name, value in self.arguments_of(call).items()}
            for call in self.recursive_calls
        ]
        if len(given) != 2:
            return []
        for source, spare, target in permutations(self.pegs, len(Role)):
            first = {source: source, target: spare, spare: target}
            second = {source: spare, target: target, spare: source}
            if first.items() <= given[0].items() and second.items() <= given[1].items():
                return [(Role.SOURCE, source), (Role.SPARE, spare), (Role.TARGET, target)]
        return []

    @cached_property
    def move(self) -> tuple[int, tuple[str, str]] | None:
        """The line and the two pegs of the last statement that names just two, source first."""
        simple = ast.Expr | ast.Return | ast.Assign | ast.AugAssign
        statements = [node for node in self._nodes if isinstance(node, simple)]
        for statement in sorted(statements, key=lambda node: -node.lineno):
            found = sorted(self._pegs_in(statement), key=_place)
            pegs = list(dict.fromkeys(name.id for name in found))
            if len(pegs) == 2 and not _is_a_third_peg(statement):
                pegs.sort(key=lambda peg: peg not in self._taken_from)
                return statement.lineno, (pegs[0], pegs[1])
        return None

    @property
    def moves_stacks(self) -> bool:
        """Whether its pegs may be the stacks themselves, rather than their names."""
        return any(_receiver(call) in self.pegs for call in self._calls)

    @cached_property
    def _calls(self) -> list[ast.Call]:
        return [node for node in self._nodes if isinstance(node, ast.Call)]

    @cached_property
    def _taken_from(self) -> set[str | None]:
        return {_receiver(call) for call in self._calls if name_called(call) in _TAKING_METHODS}

    def _pegs_in(self, node: ast.AST) -> Iterator[ast.Name]:
        """Outside the recursive calls."""
        if isinstance(node, ast.Name) and node.id in self.pegs:
            yield node
        elif node not in self.recursive_calls:
            for child in ast.iter_child_nodes(node):
                yield from self._pegs_in(child)

    def _signs_of_size(self) -> Iterator[str]:
        """A name comes once for each thing that suggests that it is the size."""
        for name in filter(names.is_the_number_of_disks, self.parameters):
            yield from (name, name)
        for call in self._own_calls:
            for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
                match argument:
                    case ast.BinOp(ast.Name(name), ast.Sub(), ast.Constant(1)):
                        yield from (name, name)
        for node in self._nodes:
            match node:
                case ast.Compare(ast.Name(name), _, [ast.Constant(0 | 1 | 2)]):
                    yield name
            if name_of_size := used_as_a_size(node):
                yield name_of_size


def name_called(call: ast.Call) -> str:
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    return call.func.id if isinstance(call.func, ast.Name) else ""


def used_as_a_size(node: ast.AST) -> str | None:
    """The `n` of `2**n`, `1 << n`, `pow(2, n)` or `range(n, 0, -1)`."""
    match node:
        case ast.BinOp(ast.Constant(2), ast.Pow(), ast.Name(name)):
            return name
        case ast.BinOp(ast.Constant(1), ast.LShift(), ast.Name(name)):
            return name
        case ast.Call(_, [ast.Constant(2), ast.Name(name)]) if name_called(node) == "pow":
            return name
        case ast.Call(ast.Name("range"), [ast.Name(name), ast.Constant(0), _]):
            return name
    return None


def _place(node: ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _is_named(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _receiver(call: ast.Call) -> str | None:
    """The `pile` of `pile.pop()`."""
    if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Name):
        return call.func.value.id
    return None


def _is_a_count(parameter: str, passed: ast.expr | None) -> bool:
    """As a depth is, which each call passes on with something added."""
    match passed:
        case ast.BinOp(ast.Name(name), ast.Add(), ast.Constant()):
            return name == parameter
    return False


def _is_a_third_peg(statement: ast.stmt) -> bool:
    """As `spare = 6 - source - target` is."""
    return isinstance(statement, ast.Assign) and isinstance(statement.value, ast.BinOp)
