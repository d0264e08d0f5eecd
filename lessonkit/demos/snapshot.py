"""Give a function a private copy of the notebook's variables.

Later cells reuse names such as `x` and `y`. Without a copy, an earlier demo would quietly start
drawing the later data.
"""

import copy
import dataclasses
import functools
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

Namespace = dict[str, Any]  # a notebook's variables

_CACHED_FUNCTION = type(functools.lru_cache(abs))


def snapshot(
    value: Any, notebook: Namespace, substitute: Callable[[Any], Any] = lambda value: value
) -> Any:
    """Copy a function with the variables that it uses, and likewise the notebook's other functions.

    Arrays, containers and dataclasses are copied too, and each `lru_cache` starts empty. Any other
    value is passed through `substitute`, which may return something to use in its place.
    """
    return _Copier(notebook, substitute).copy(value)


def functions_called_by(function: Any) -> dict[str, FunctionType]:
    """The notebook's functions that this one calls by name, directly or through others."""
    notebook = getattr(function, "__globals__", {})
    found: dict[str, FunctionType] = {}
    waiting = [function] if isinstance(function, FunctionType) else []
    while waiting:
        for name in _names_in(waiting.pop().__code__):
            value: Any = notebook.get(name)
            value = getattr(value, "__wrapped__", value)
            if name not in found and _is_defined_in(notebook, value):
                found[name] = value
                waiting.append(value)
    return found


class _Copier:
    def __init__(self, notebook: Namespace, substitute: Callable[[Any], Any]) -> None:
        self._notebook = notebook
        self._substitute = substitute
        special = notebook.keys() & {"__name__", "__builtins__"}
        self._private = {name: notebook[name] for name in special}
        # As in `copy.deepcopy`, what is met twice is copied once. Each entry keeps its original
        # alive too, so that no other object can be given the same id meanwhile.
        self._copies: dict[int, tuple[Any, Any]] = {}

    def copy(self, value: Any) -> Any:
        if id(value) not in self._copies:
            self._copies[id(value)] = value, value  # a list that holds itself ends here
            self._copies[id(value)] = value, self._new_copy(value)
        return self._copies[id(value)][1]

    def _new_copy(self, value: Any) -> Any:
        if _is_defined_in(self._notebook, value):
            return self._copy_function(value)
        if isinstance(value, _CACHED_FUNCTION):
            return functools.lru_cache(**value.cache_parameters())(self.copy(value.__wrapped__))
        if isinstance(value, functools.partial):
            arguments, keywords = self.copy(value.args), self.copy(value.keywords)
            return functools.partial(self.copy(value.func), *arguments, **keywords)
        if isinstance(value, np.ndarray | np.random.Generator):
            return copy.deepcopy(value)
        if type(value) in (list, tuple, set):
            return type(value)(self.copy(item) for item in value)
        if type(value) is dict:
            return {key: self.copy(item) for key, item in value.items()}
        if dataclasses.is_dataclass(type(value)) and hasattr(value, "__dict__"):
            duplicate = copy.copy(value)
            vars(duplicate).update(self.copy(vars(value)))
            return duplicate
        return self._substitute(value)

    def _copy_function(self, function: FunctionType) -> FunctionType:
        defaults = self.copy(function.__defaults__)
        twin = FunctionType(function.__code__, self._private, None, defaults, function.__closure__)
        twin.__kwdefaults__ = self.copy(function.__kwdefaults__)
        self._copies[id(function)] = (
            function,
            twin,
        )  # before its variables, which may include itself
        for name in self._notebook.keys() & set(_names_in(function.__code__)):
            self._private[name] = self.copy(self._notebook[name])
        return twin


def _is_defined_in(notebook: Namespace, value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is notebook


def _names_in(code: CodeType) -> Iterator[str]:
    """Every global name that this code may use, in its inner functions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
