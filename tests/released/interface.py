"""Compare the public names of two versions of the library, with griffe. Neither is imported.

Public are the names in each module's `__all__`, their parameters, and the members of classes that
docs/library.md shows. griffe would also count every other member, and would take a moved class or
a bound method for a change. So it is given an *outline* of each version, with only what is public.
"""

import pkgutil

import griffe

import lecturelib

MODULES = [
    module.name
    for module in pkgutil.iter_modules(lecturelib.__path__)
    if module.name not in ("__main__", "cli", "contents", "course", "diagnoses", "jupyter", "style")
]
DOCUMENTED_MEMBERS = {
    "Dataset": [
        "features",
        "y",
        "feature_names",
        "class_names",
        "target_name",
        "notes",
        "source",
        "rows_left_out",
    ],
    "Demo": ["caption", "values", "set", "reset"],
    "Feedback": ["status", "message", "mistake"],
    "Problem": ["draw"],
}
MADE_ONLY_BY_THE_LIBRARY = ("Demo", "Feedback")  # so their constructors are not public


def breaking_changes(old_folder, new_folder):
    """Each way in which code for the library in one folder could fail with that in the other."""
    breakages = griffe.find_breaking_changes(outline(old_folder), outline(new_folder))
    return [f"{breakage.obj.path}: {breakage.kind.value}" for breakage in breakages]


def outline(folder):
    """A griffe package with just the public names of the `lecturelib` that is in this folder."""
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    loader.load("lecturelib", try_relative_path=False)
    if (folder / "lessonkit").is_dir():  # the first releases had none
        loader.load("lessonkit", try_relative_path=False)

    package = griffe.Module("lecturelib")
    for module in loader.modules_collection["lecturelib"].modules.values():
        if module.exports:
            public = griffe.Module(module.name)
            package.set_member(module.name, public)
            for name in module.exports:
                public.set_member(name, _outline_of(name, module[name]))
    return package


def _outline_of(name, found):
    """The outline of one function, class or value."""
    if found.kind is griffe.Kind.ALIAS:  # griffe can't trace a name to `BLUE, RED = …`
        return griffe.Attribute(name)
    if found.is_class:
        return _outline_of_class(name, found)
    if found.is_function:
        return _function(name, found.parameters)
    if method := _method_bound_to(found):
        return _function(name, list(method.parameters)[1:])  # without `self`
    return griffe.Attribute(name)


def _outline_of_class(name, found):
    public = griffe.Class(name)
    if name not in MADE_ONLY_BY_THE_LIBRARY:
        public.set_member("__init__", _function("__init__", found.parameters))
    for member in DOCUMENTED_MEMBERS.get(name, []):
        if member in found.all_members:
            public.set_member(member, _outline_of(member, found.all_members[member]))
    return public


def _method_bound_to(attribute):
    """The method `Tasks.check`, for a module's `check = TASKS.check` after `TASKS = Tasks(…)`."""
    module = attribute.parent
    if not module.is_module or not isinstance(attribute.value, griffe.ExprAttribute):
        return None
    instance = module[attribute.value.first.name]
    its_class = module[instance.value.function.name]
    return its_class[attribute.value.last.name]


def _function(name, parameters):
    """A function with these parameters. Annotations are left out, since no call depends on them."""
    plain = [
        griffe.Parameter(parameter.name, kind=parameter.kind, default=_default(parameter))
        for parameter in parameters
    ]
    return griffe.Function(name, parameters=griffe.Parameters(*plain))


def _default(parameter):
    """The source of a parameter's default, or None if it has none."""
    return None if parameter.default is None else str(parameter.default)
