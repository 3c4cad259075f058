"""What can be told of a whole program from its text: which functions play, and how to call them."""

import ast
from collections.abc import Iterable, Iterator
from functools import cached_property

from hanoi_exhibit.tools.mark import names
from hanoi_exhibit.tools.mark.functions import Function, used_as_a_size
from hanoi_exhibit.tools.mark.names import Role

MOST_FUNCTIONS_TRIED = 3


class Outline:
    """An outline has a program's functions, with those of the modules that it imports."""

    def __init__(self, tree: ast.Module, imported: Iterable[ast.Module]) -> None:
        self.tree = tree
        definitions = [each for module in (*imported, tree) for each in _definitions(module)]
        known = {node.name for node, _owner in definitions}
        # As in Python, a later definition replaces an earlier one.
        self.functions = {node.name: Function(node, owner, known) for node, owner in definitions}

    @cached_property
    def solvers(self) -> dict[str, Function]:
        """The functions that are given a number of disks, and play a game with them."""
        cores = {name for name, each in self.functions.items() if _is_a_recursive_solver(each)}
        if not cores:
            cores = {name for name, each in self.functions.items() if _is_a_looping_solver(each)}
        return {
            name: function
            for name, function in self.functions.items()
            if function.size and (name in cores or cores & self._reached_from(function))
        }

    @property
    def recursion(self) -> Function | None:
        """The solver that calls itself."""
        recursive = [each for each in self.solvers.values() if each.recursive_calls]
        return max(recursive, key=lambda function: len(function.pegs), default=None)

    @property
    def constant_disks(self) -> int | None:
        """As in `n = 4`, if only one such number is set."""
        nodes = list(ast.walk(self.tree))
        sizes = set(map(used_as_a_size, nodes))
        constants = {}
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], ast.Constant(int(value))) if value > 0:
                    constants[name] = value
        values = {value for name, value in constants.items() if name in sizes}
        if not values:
            values = {constants[name] for name in filter(names.is_the_number_of_disks, constants)}
        return values.pop() if len(values) == 1 else None

    def entry_points(self) -> list[Function]:
        """The functions to try in a file that calls none, the likeliest first.

        One that calls another solver comes before it, since the mistake may be in that call.
        """
        callable_nodes = [*self.tree.body]
        for node in self.tree.body:
            if isinstance(node, ast.ClassDef):
                callable_nodes += node.body

        def plays(function: Function) -> bool:
            if function.name in self.solvers:
                return True
            reaches_a_solver = bool(self.solvers.keys() & self._reached_from(function))
            return not function.required and (reaches_a_solver or function.name == "main")

        def likelihood(function: Function) -> tuple[bool, bool, bool, int]:
            others = [each for each in self.solvers.values() if each is not function]
            is_outermost = all(function.name not in each.calls for each in others)
            has_the_name = "hanoi" in "".join(names.words_in(function.name))
            return function.name in self.solvers, is_outermost, has_the_name, function.node.lineno

        functions = [
            function
            for function in self.functions.values()
            if function.node in callable_nodes and not function.name.startswith(("test", "__"))
        ]
        return sorted(filter(plays, functions), key=likelihood, reverse=True)[:MOST_FUNCTIONS_TRIED]

    def calls_of(self, function: Function, disks: int) -> list[str]:
        """The ways to call it. They differ only in what stands for a peg, never in the order."""
        name = function.name
        if function.owner:
            constructor = self.functions.get("__init__")
            takes_a_size = constructor and constructor.owner == function.owner and constructor.size
            name = f"{function.owner}({disks if takes_a_size else ''}).{name}"
        tower = list(range(disks, 0, -1))
        by_names = [["'A'", "'B'", "'C'"], ["1", "2", "3"], ["0", "1", "2"]]
        by_stacks = [[str(tower), "[]", "[]"]]
        if any(each.owner and each.name in names.PUSH_METHODS for each in self.functions.values()):
            by_stacks.append(list(names.OWN_STACKS))
        ways = by_stacks + by_names if function.moves_stacks else by_names + by_stacks
        calls = [f"{name}({_arguments(function, disks, pegs)})" for pegs in ways]
        return list(dict.fromkeys(calls))

    def _reached_from(self, function: Function) -> set[str]:
        reached = set(function.calls)
        waiting = list(reached)
        while waiting:
            new = self.functions[waiting.pop()].calls - reached
            reached |= new
            waiting += new
        return reached


def _definitions(module: ast.Module) -> Iterator[tuple[ast.FunctionDef, str | None]]:
    for parent in ast.walk(module):
        owner = parent.name if isinstance(parent, ast.ClassDef) else None
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef):
                yield node, owner


def _is_a_recursive_solver(function: Function) -> bool:
    """Unlike one that only counts the moves, it has pegs."""
    return bool(function.recursive_calls and function.size and function.pegs)


def _is_a_looping_solver(function: Function) -> bool:
    if not function.size:
        return False
    name = "".join(names.words_in(function.name))
    if "hanoi" in name and not name.startswith(("draw", "dessin", "affich", "print")):
        return True
    if function.has(ast.For, ast.comprehension) and function.has(ast.Pow, ast.LShift):
        return True
    if not names.is_the_number_of_disks(function.size):
        return False
    return function.has(ast.While) or (function.has(ast.For) and len(function.pegs) == len(Role))


def _arguments(function: Function, disks: int, pegs: list[str]) -> str:
    """Every parameter that has a default keeps it, if all the pegs have one."""
    values = {name: pegs[role] for role, name in function.roles.items()}
    if not set(function.pegs) & set(function.required):
        values = {}
    if function.size:
        values[function.size] = str(disks)
    tower = list(range(disks, 0, -1))
    others = {"moves": "[]", "towers": f"{{{pegs[0]}: {tower}, {pegs[1]}: [], {pegs[2]}: []}}"}
    for name in function.required:
        values.setdefault(name, others.get(function.other_purpose(name) or "", "0"))
    return ", ".join(f"{name}={values[name]}" for name in function.parameters if name in values)
