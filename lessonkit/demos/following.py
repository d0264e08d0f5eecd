"""Keep a demo up to date with a student's latest answer to an exercise.

`yours` gives the lesson a `StudentFunction` for its demo to call, and a sentence for the caption.
When `check` has judged a newer answer, it calls `announce`. Each demo's `Follower` then makes a
new copy of the draw function, with the new function and the new sentence in place of the old.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakSet

from lessonkit.demos.snapshot import Namespace, snapshot

_student_functions: "WeakSet[StudentFunction]" = WeakSet()
_not_yet_in_a_demo: "list[StudentFunction]" = []
_followers: "WeakSet[Follower]" = WeakSet()


class Answer(NamedTuple):
    """One version of a student's answer to an exercise, in the form that a demo uses."""

    exercise: str
    function: Callable[..., Any]  # the course's solution, if they have not had a go yet
    whose: str  # a sentence that says whose function that is
    fingerprint: str | None  # of the student's code, if the function is theirs


class StudentFunction:
    """What `yours` returns. Calling it runs the answer that it was made with.

    A demo's copy of its draw function calls a replacement, which we can swap for a newer answer.
    But a cell may also call this object directly, say to work out an array beforehand. We can't
    redo that, so after a newer answer the demo is marked as out of date.
    """

    def __init__(self, answer: Answer, notebook: Namespace) -> None:
        self.original = self.latest = answer
        self.notebook = notebook
        self.was_called = False
        _student_functions.add(self)
        _not_yet_in_a_demo.append(self)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        self.was_called = True
        return self.original.function(*arguments, **keywords)


def announce(answer: Answer, notebook: Namespace) -> None:
    """Tell every demo of this notebook that uses this exercise about a newer answer."""
    for function in list(_student_functions):
        if function.notebook is notebook and function.original.exercise == answer.exercise:
            function.latest = answer
    for follower in list(_followers):
        follower.catch_up()


class Follower:
    """Holds `draw`, a private copy of a draw function that uses the student's latest answers.

    `on_change` is called after each newer answer. If the copy could not follow that answer,
    `is_out_of_date` is true by then.
    """

    def __init__(self, draw: Callable[..., Any], on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        notebook = getattr(draw, "__globals__", {})
        met: list[Any] = []

        def note(value: Any) -> Any:
            met.append(value)
            return value

        self._template = snapshot(draw, notebook, note)
        self._seen = {function: function.latest for function in _functions_used(notebook, met)}
        self._in_use: dict[StudentFunction, Answer] = {}
        for function in self._seen:
            self._adopt(function, function.original if function.was_called else function.latest)
        self.is_out_of_date = any(f.was_called and f.latest is not f.original for f in self._seen)
        self.draw = self._fresh_copy()
        _followers.add(self)

    @property
    def answers(self) -> list[Answer]:
        """Those that `draw` now uses."""
        return list(self._in_use.values())

    def catch_up(self) -> None:
        changed = [function for function, seen in self._seen.items() if function.latest is not seen]
        if not changed:
            return
        for function in changed:
            self._seen[function] = function.latest
            if function.was_called:
                self.is_out_of_date = True
            else:
                self._adopt(function, function.latest)
        self.draw = self._fresh_copy()
        self._on_change()

    def reworded(self, text: str) -> str:
        """The text with each sentence from `yours` brought up to date, wherever in it that is."""
        for function, answer in self._in_use.items():
            if answer.whose != function.original.whose:
                text = _replace_sentence(text, function.original.whose, answer.whose)
        return text

    def close(self) -> None:
        _followers.discard(self)

    def _adopt(self, function: StudentFunction, answer: Answer) -> None:
        """Start to use this answer, with a copy of the variables and helpers that it needs."""
        private = snapshot(answer.function, function.notebook)
        self._in_use[function] = answer._replace(function=private)

    def _fresh_copy(self) -> Callable[..., Any]:
        """Copying afresh also empties any `lru_cache` of what the old answer gave."""

        def substitute(value: Any) -> Any:
            if isinstance(value, StudentFunction):
                return self._in_use[value].function
            return self.reworded(value) if type(value) is str else value

        return snapshot(self._template, getattr(self._template, "__globals__", {}), substitute)


def _functions_used(notebook: Namespace, values: list[Any]) -> list[StudentFunction]:
    """The student's functions on which a new demo depends, given the values that it refers to.

    They are those that it refers to, those whose sentence it quotes, and those that have been made
    since the notebook's last demo, which may have been used to work something out for this one.
    """
    just_made = [function for function in _not_yet_in_a_demo if function.notebook is notebook]
    for function in just_made:
        _not_yet_in_a_demo.remove(function)
    used = just_made + [value for value in values if isinstance(value, StudentFunction)]

    texts = "\n".join(value for value in values if isinstance(value, str))
    for function in list(_student_functions):
        whose = function.original.whose
        is_covered = any(each.original.whose == whose for each in used)
        if function.notebook is notebook and not is_covered and _pattern(whose).search(texts):
            used.append(function)
    return used


def _replace_sentence(text: str, old: str, new: str) -> str:
    return _pattern(old).sub(lambda _: new.removesuffix("."), text)


def _pattern(sentence: str) -> re.Pattern[str]:
    """It finds the sentence even if a lesson has changed its case, or dropped its full stop."""
    never = "(?!)"  # for a sentence that is empty
    return re.compile(re.escape(sentence.removesuffix(".")) or never, re.IGNORECASE)
