"""Describe what a program or a notebook can rely on, so that releases can be compared."""

import dataclasses
import importlib
import inspect
import pkgutil

import lecturelib

MODULES = [
    module.name
    for module in pkgutil.iter_modules(lecturelib.__path__)
    if module.name not in ("__main__", "cli", "contents", "course", "diagnoses", "jupyter", "style")
]


def public_names():
    """Each name in an `__all__`, and each public member of a class, with its `arguments`."""
    found = {}
    for module in (importlib.import_module(f"lecturelib.{name}") for name in MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            found[path] = arguments(value)
            for member in members(value):
                found[f"{path}.{member}"] = arguments(getattr(value, member, None))
    return found


def members(value):
    if not inspect.isclass(value) or issubclass(value, BaseException):
        return []
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else []
    names = {*dir(value), *(field.name for field in fields)}
    return sorted(name for name in names if not name.startswith("_"))


def arguments(value):
    """A call's arguments as its `def` spells them, less annotations; None if it takes no call."""
    called = inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)
    if not called or (inspect.isclass(value) and issubclass(value, Warning)):
        return None
    spelt = []
    for parameter in inspect.signature(value).parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in spelt:
            spelt.append("*")
        spelt.append(str(parameter.replace(annotation=parameter.empty)))
    return spelt
