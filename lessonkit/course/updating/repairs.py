"""See that an updated lesson still runs, where the student's own code meets the course's new code.

All is judged by the names that each cell defines and needs. None of the code is run.
"""

import ast
import builtins

from lessonkit.course.lesson import answers, syntax_tree
from lessonkit.course.names import defined, imports, needed
from lessonkit.course.notebook_file import Cell, source
from lessonkit.course.stamps import loose_fingerprint
from lessonkit.course.updating import kept_cells


def lost_names(cells: list[Cell], reference: list[Cell]) -> set[str]:
    """Names that some cell needs, and has by its turn in `reference`, but not in `cells`."""
    expected, available = _defined_above(reference), _defined_above(cells)
    lost = set()
    for cell in cells:
        if (id := cell["id"]) in expected:
            wanted = needed(syntax_tree(cell))
            lost |= (wanted & expected[id]) - available[id]
    return lost


def _defined_above(cells: list[Cell]) -> dict[str, set[str]]:
    """For each cell's id, the names that the cells above it define."""
    above, names = {}, set[str]()
    for cell in cells:
        above[cell["id"]] = names
        names = names | defined(syntax_tree(cell))
    return above


class Repairs:
    """Goes down the merged cells as Run All would, and mends whatever would stop it.

    `before` is the student's copy as it was. `course` has the course's cells by id, and `changed`
    the ids of those that are new or corrected. The results are `cells` and `notes`.
    """

    def __init__(
        self, merged: list[Cell], before: list[Cell], course: dict[str, Cell], changed: set[str]
    ) -> None:
        self._course, self._changed = course, changed
        self._once_available = _defined_above(before)
        self._old_definitions = _reusable_definitions(before)
        self._exercises = {name for cell in merged for name in answers(cell)}
        self._defined_by: dict[str, str] = {}  # for each name so far, the id of its latest cell
        self._to_come = list(merged)
        self.cells: list[Cell] = []
        self.notes: list[str] = []
        while self._to_come:
            cell = self._to_come.pop(0)
            ours = course.get(cell["id"])
            if ours and loose_fingerprint(ours) == loose_fingerprint(cell):
                self._add(cell)
            elif ours or not self._postponed(cell):
                self._add_theirs(cell)

    def _add(self, cell: Cell) -> None:
        self.cells.append(cell)
        for name in defined(syntax_tree(cell)):
            self._defined_by[name] = cell["id"]

    def _lost(self, code: ast.AST, id: str) -> set[str]:
        """The names that this code, from the cell with this id, needs and no longer has."""
        once_available = self._once_available.get(id, set())
        return (needed(code) & once_available) - self._defined_by.keys()

    def _postponed(self, cell: Cell) -> bool:
        """If the course has split what it needs into a new cell just below, move it below that."""
        lost = self._lost(syntax_tree(cell), cell["id"])
        for position, following in enumerate(self._to_come if lost else []):
            if following["id"] in self._course and following["id"] in self._once_available:
                break  # this is an old cell, so the new ones are over
            lost -= defined(syntax_tree(following))
            if not lost:
                self._to_come.insert(position + 1, cell)
                return True
        return False

    def _add_theirs(self, cell: Cell) -> None:
        code = syntax_tree(cell)
        self._supply_what_is_lost(code, cell["id"])
        if not (reason := self._objection(code, cell["id"])):
            self._add(cell)
        elif answers(cell):
            self._add(self._with_lines_switched_off(cell))
        else:
            if cell["id"] in self._course:
                self._add(self._course[cell["id"]])
            self._add(kept_cells.set_aside(cell, f"Your cell, set aside because {reason}."))
            self.notes.append(f"Your cell {kept_cells.beginning(cell)} is kept as text: {reason}.")

    def _supply_what_is_lost(self, code: ast.Module, id: str) -> None:
        """Add a cell with the old imports and functions that the code needs, if they still work."""
        wanted = self._lost(code, id)
        unknown = needed(code) - self._defined_by.keys() - wanted - set(dir(builtins))
        if unknown and "*" not in self._defined_by:  # they may have come from `import *`
            wanted.add("*")
        known = sorted(wanted & self._old_definitions.keys())
        statements = [self._old_definitions[name] for name in known]
        lines = [ast.unparse(each) for each in statements if not self._lost(each, id)]
        if lines:
            self._add(kept_cells.code("\n".join(["# Your code below needs this.", *lines])))

    def _objection(self, code: ast.Module, id: str) -> str:
        """Why this code would stop the lesson, if it would."""
        if lost := self._lost(code, id):
            return f"it uses {', '.join(sorted(lost))}, which the lesson no longer defines above it"
        harmless = self._exercises.union(*map(defined, imports(code)))
        if id in self._course:
            harmless |= defined(syntax_tree(self._course[id]))
        assigned = defined(code) - harmless
        replaced = {name for name in assigned if self._defined_by.get(name) in self._changed}
        if clashing := self._still_needed(replaced):
            return f"it changes {', '.join(sorted(clashing))}, which the new lesson needs"
        return ""

    def _still_needed(self, names: set[str]) -> set[str]:
        """Those of the names that the course goes on to read before it defines them afresh."""
        read = set()
        for cell in self._to_come if names else []:
            if cell["id"] in self._course:
                code = syntax_tree(cell)
                read |= names & needed(code)
                names = names - defined(code)
        return read

    def _with_lines_switched_off(self, answer: Cell) -> Cell:
        """An answer must stay, so what would fail round the function is made into comments."""
        try:
            statements = ast.parse(source(answer)).body
        except SyntaxError:  # it has IPython's magics, whose lines we can't place
            return answer
        lines, switched_off = source(answer).split("\n"), set[str]()
        for statement in statements:
            alone = ast.Module([statement], [])
            reason = self._objection(alone, answer["id"])
            if needed(alone) & switched_off:
                reason = "it needs a line above"
            if not reason or defined(alone) & self._exercises:
                self._defined_by.update((name, answer["id"]) for name in defined(alone))
                continue
            for number in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[number] = f"# {lines[number]}"
            lines[statement.lineno - 1] += f"  # Switched off, because {reason}."
            switched_off |= defined(alone)
        if lines == source(answer).split("\n"):
            self.notes.append(
                f"Your answer {kept_cells.beginning(answer)} uses a name that has gone."
            )
            return answer
        self.notes.append(f"Some lines beside {kept_cells.beginning(answer)} are now comments.")
        return answer | {"source": "\n".join(lines)}


def _reusable_definitions(cells: list[Cell]) -> dict[str, ast.stmt]:
    """The cells' imports and plain functions, by the name that each defines."""
    found: dict[str, ast.stmt] = {}
    for code in map(syntax_tree, cells):
        functions = [each for each in code.body if isinstance(each, ast.FunctionDef)]
        plain = [function for function in functions if not function.decorator_list]
        for statement in [*imports(code), *plain]:
            found |= {name: statement for name in defined(statement)}
    return found
