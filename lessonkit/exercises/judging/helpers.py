"""Find a function's helpers: the other functions of its notebook that it calls."""

import dis
from types import CodeType, FunctionType

from lessonkit.exercises.authoring.exercise import Function


def helpers_of(function: Function) -> list[FunctionType]:
    """The functions that this one uses by name, and that were defined in the same notebook."""
    if not isinstance(function, FunctionType):
        return []
    notebook = function.__globals__
    used = [notebook.get(name) for name in global_names(function.__code__)]
    functions = [value for value in used if isinstance(value, FunctionType)]
    return [other for other in functions if other.__globals__ is notebook and other is not function]


def global_names(code: CodeType) -> list[str]:
    """The names that this code, or any function inside it, takes from the notebook."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += global_names(constant)
    return list(dict.fromkeys(names))
