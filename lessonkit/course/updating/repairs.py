"""See that an updated lesson still runs, where the student's own code meets the course's new code.

None of the code is run. All is judged by the names that each cell defines and needs. A name is
*lost* to a cell if the cells above it defined that name before the update, and no longer do.
"""

import ast
import builtins
from dataclasses import dataclass, field

from lessonkit.course.lesson import checked_functions, syntax_tree
from lessonkit.course.names import defined, imports, needed
from lessonkit.course.notebook_file import Cell, source
from lessonkit.course.stamps import loose_fingerprint
from lessonkit.course.updating import kept_cells

_STAR_IMPORT = "*"  # the name that `from module import *` is said to define


def lost_names(cells: list[Cell], reference: list[Cell]) -> set[str]:
    """The names that some cell needs, and has by its turn in `reference`, but not in `cells`."""
    expected = _names_defined_above(reference)
    available = _names_defined_above(cells)
    lost = set()
    for cell in cells:
        if cell["id"] in expected:
            needed_from_above = needed(syntax_tree(cell)) & expected[cell["id"]]
            lost |= needed_from_above - available[cell["id"]]
    return lost


def repair(
    merged_cells: list[Cell],
    student_cells: list[Cell],
    course_cells: dict[str, Cell],
    changed_ids: set[str],
) -> tuple[list[Cell], list[str]]:
    """Mend whatever in the merged cells would stop Run All. Returns the cells, and the notes.

    `student_cells` are those of the copy before the update. `changed_ids` are the ids of the
    course's cells that are new or corrected.
    """
    dry_run = _DryRun(
        course_cells=course_cells,
        changed_ids=changed_ids,
        exercises={exercise for cell in merged_cells for exercise in checked_functions(cell)},
        defined_above_before=_names_defined_above(student_cells),
        old_definitions=_reusable_definitions(student_cells),
        waiting=list(merged_cells),
    )
    while dry_run.waiting:
        dry_run.take_next_cell()
    return dry_run.accepted, dry_run.notes


@dataclass(kw_only=True)
class _DryRun:
    """Goes down a lesson as Run All would, and moves each cell from `waiting` to `accepted`."""

    course_cells: dict[str, Cell]
    changed_ids: set[str]
    exercises: set[str]
    # From the copy before the update: the names above each cell, and the definitions by name.
    defined_above_before: dict[str, set[str]]
    old_definitions: dict[str, ast.stmt]

    waiting: list[Cell]
    accepted: list[Cell] = field(default_factory=list)
    # For each name that is defined so far, the id of the last cell to define it.
    defined_by: dict[str, str] = field(default_factory=dict)
    # A cell is put off only once, or two that need each other would take turns for ever.
    put_off: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def take_next_cell(self) -> None:
        """Accept the next cell, or mend it, or put it off until what it needs is defined."""
        cell = self.waiting.pop(0)
        course_cell = self.course_cells.get(cell["id"])
        if course_cell and loose_fingerprint(course_cell) == loose_fingerprint(cell):
            self._accept(cell)
        elif not course_cell and (later := self._later_place_for(cell)):
            self.waiting.insert(later, cell)
            self.put_off.add(cell["id"])
        else:
            self._take_students_cell(cell)

    def _take_students_cell(self, cell: Cell) -> None:
        """Accept a cell that the student wrote or edited, in a form that won't stop the lesson."""
        self._restore_definitions_for(cell)
        obstacle = self._obstacle(syntax_tree(cell), cell["id"])
        if obstacle is None:
            self._accept(cell)
        elif checked_functions(cell):
            self._accept(self._mended_answer(cell))
        else:
            self._set_aside(cell, obstacle)

    def _accept(self, cell: Cell) -> None:
        self.accepted.append(cell)
        self._note_definitions(syntax_tree(cell), cell["id"])

    def _note_definitions(self, code: ast.Module, cell_id: str) -> None:
        for name in defined(code):
            self.defined_by[name] = cell_id

    # What would go wrong

    def _obstacle(self, code: ast.Module, cell_id: str) -> str | None:
        """Why this code, from the cell with this id, would stop the lesson. None if it wouldn't."""
        if lost := self._lost_to(code, cell_id):
            return f"it uses {_listed(lost)}, which the lesson no longer defines above it"
        if overwritten := self._overwritten_by(code, cell_id):
            return f"it changes {_listed(overwritten)}, which the new lesson needs"
        return None

    def _lost_to(self, code: ast.AST, cell_id: str) -> set[str]:
        """The lost names that this code needs."""
        defined_before = self.defined_above_before.get(cell_id, set())
        return (needed(code) & defined_before) - self.defined_by.keys()

    def _overwritten_by(self, code: ast.Module, cell_id: str) -> set[str]:
        """The names from new or corrected cells that this code changes while they are in use."""
        harmless = set(self.exercises)
        for statement in imports(code):
            harmless |= defined(statement)
        if cell_id in self.course_cells:  # the course's version of the cell changes these too
            harmless |= defined(syntax_tree(self.course_cells[cell_id]))

        changed = defined(code) - harmless
        at_risk = {name for name in changed if self.defined_by.get(name) in self.changed_ids}
        return self._read_later(at_risk)

    def _read_later(self, names: set[str]) -> set[str]:
        """Those of the names that the course goes on to read before it defines them afresh."""
        read = set()
        for cell in self.waiting:
            if names and cell["id"] in self.course_cells:
                code = syntax_tree(cell)
                read |= names & needed(code)
                names = names - defined(code)
        return read

    # The repairs, from the gentlest to the most drastic

    def _later_place_for(self, cell: Cell) -> int | None:
        """Where among the waiting cells this one would have its lost names again, if close by.

        That is so when the course has split a cell, and what this one needs is in the second half.
        """
        lost = self._lost_to(syntax_tree(cell), cell["id"])
        if not lost or cell["id"] in self.put_off:
            return None
        for position, following in enumerate(self.waiting):
            student_had_it = following["id"] in self.defined_above_before
            if student_had_it and following["id"] in self.course_cells:
                break  # we look only as far as the next course cell that the student already had
            lost -= defined(syntax_tree(following))
            if not lost:
                return position + 1
        return None

    def _restore_definitions_for(self, cell: Cell) -> None:
        """Add a cell with the old imports and functions that this one needs, if they still work."""
        code = syntax_tree(cell)
        wanted = self._lost_to(code, cell["id"])
        unexplained = needed(code) - wanted - self.defined_by.keys() - set(dir(builtins))
        if unexplained and _STAR_IMPORT not in self.defined_by:
            wanted.add(_STAR_IMPORT)  # which is where they may have come from

        lines = []
        for name in sorted(wanted & self.old_definitions.keys()):
            definition = self.old_definitions[name]
            if not self._lost_to(definition, cell["id"]):
                lines.append(ast.unparse(definition))
        if lines:
            self._accept(kept_cells.code_cell("\n".join(["# Your code below needs this.", *lines])))

    def _mended_answer(self, cell: Cell) -> Cell:
        """An answer's cell, in which failing statements outside the function become comments."""
        try:
            statements = ast.parse(source(cell)).body
        except SyntaxError:  # it has IPython's magics, so its tree has no true line numbers
            return cell
        obstacles = self._obstacles_beside_answer(statements, cell["id"])
        if not obstacles:
            self.notes.append(f"Your answer {kept_cells.quoted(cell)} uses a name that has gone.")
            return cell
        self.notes.append(f"Some lines beside {kept_cells.quoted(cell)} are now comments.")
        return cell | {"source": _commented_out(source(cell), obstacles)}

    def _obstacles_beside_answer(
        self, statements: list[ast.stmt], cell_id: str
    ) -> dict[ast.stmt, str]:
        """Go through an answer's cell, and give the reason for each statement that can't stay."""
        obstacles = {}
        left_undefined: set[str] = set()
        for statement in statements:
            code = ast.Module([statement], [])
            obstacle = self._obstacle(code, cell_id)
            if needed(code) & left_undefined:
                obstacle = "it needs a line above"
            is_the_answer = bool(defined(code) & self.exercises)
            if obstacle is None or is_the_answer:
                self._note_definitions(code, cell_id)
            else:
                obstacles[statement] = obstacle
                left_undefined |= defined(code)
        return obstacles

    def _set_aside(self, cell: Cell, obstacle: str) -> None:
        """Keep the student's cell as text, beneath the course's version of it if there is one."""
        if cell["id"] in self.course_cells:
            self._accept(self.course_cells[cell["id"]])
        self._accept(kept_cells.set_aside(cell, f"Your cell, set aside because {obstacle}."))
        self.notes.append(f"Your cell {kept_cells.quoted(cell)} is kept as text: {obstacle}.")


def _names_defined_above(cells: list[Cell]) -> dict[str, set[str]]:
    """For each cell's id, the names that the cells above it define."""
    above = {}
    so_far: set[str] = set()
    for cell in cells:
        above[cell["id"]] = so_far
        so_far = so_far | defined(syntax_tree(cell))
    return above


def _reusable_definitions(cells: list[Cell]) -> dict[str, ast.stmt]:
    """The cells' imports and undecorated functions, by the name that each defines."""
    definitions: dict[str, ast.stmt] = {}
    for cell in cells:
        code = syntax_tree(cell)
        for statement in imports(code):
            (name,) = defined(statement)
            definitions[name] = statement
        for function in code.body:
            if isinstance(function, ast.FunctionDef) and not function.decorator_list:
                definitions[function.name] = function
    return definitions


def _commented_out(code: str, obstacles: dict[ast.stmt, str]) -> str:
    """The code with each of these statements made into a comment that gives the reason."""
    lines = code.split("\n")
    for statement, obstacle in obstacles.items():
        decorators = getattr(statement, "decorator_list", [])
        first_line = min(node.lineno for node in [statement, *decorators]) - 1
        for number in range(first_line, statement.end_lineno or 0):
            lines[number] = f"# {lines[number]}"
        lines[first_line] += f"  # Switched off, because {obstacle}."
    return "\n".join(lines)


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(names))
