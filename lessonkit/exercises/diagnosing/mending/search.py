"""Search for one edit, or else two, after which a student's function passes every case."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Mistake
from lessonkit.exercises.diagnosing.finding import WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.edits import grafts, small_edits
from lessonkit.exercises.diagnosing.mending.fairness import Fairness
from lessonkit.exercises.diagnosing.mending.leads import Failed, Lead, Leads, Promise
from lessonkit.exercises.diagnosing.mending.sandbox import Sandbox
from lessonkit.exercises.diagnosing.mending.slips import GRAFTS
from lessonkit.exercises.diagnosing.mending.source import Source, parts_of
from lessonkit.exercises.diagnosing.mending.trying import Passes, Trier

_MOST_LEADS = 10
# The share of the work that each stage leaves for the later ones.
_LEFT_BY_ONE_EDIT = 0.35
_LEFT_BY_GRAFTS = 0.22
# These mend an answer that is out by only a sign or a factor.
_RESCALING = {"sign", "subtracted backwards", "lost number", "not averaged", "averaged"}
# Together with a second edit, these can make a function right by luck.
_FAR_FETCHED = {"not rounded", "lost one", "wrong part"}
# These throw code away, and what is left may well be a listed mistake that was never made.
_DRASTIC = {"extra term", "extra step", "extra line", "wrong part", "wrong step", "wrong name"}
# These only put in order what the student wrote, so they make no new mistake by luck.
_MODEST = {
    "swapped",
    "transpose",
    "axis",
    "no axis",
    "no keepdims",
    "off by one",
    "not averaged",
    "overwritten",
    "early return",
    "brackets",
    "subtracted backwards",
    "lost number",
    "power",
    "floor division",
    "outside name",
    "base of the log",
    "tiny number",
}


@dataclass(frozen=True)
class Mend:
    """One edit, or two in turn, to the source of the student's function or of a helper."""

    source: Source
    edits: list[Edit]
    # The listed mistake that is left after the first edit. Any second edit mends it.
    remaining: Mistake | None = None


class Search:
    """One search, which stops when it has done a fixed amount of work."""

    def __init__(self, answer: WrongAnswer, sandbox: Sandbox, diagnoses: Diagnoses) -> None:
        self._exercise = answer.exercise
        self._sources = sandbox.sources
        self._diagnoses = diagnoses
        self._trier = Trier(answer, sandbox)
        self._fairness = Fairness(answer, self._trier, diagnoses)
        # The earlier steps of the search note these for the later ones.
        self._right_but_for_extremes: list[Mend] = []
        self._failures: list[Failed] = []

    def find_mend(self) -> Mend | None:
        """The mend that says most about the fault, of those that can be found."""
        by_one_edit = self._by_one_edit() or next(iter(self._right_but_for_extremes), None)
        if by_one_edit:
            return by_one_edit
        by_a_graft = self._by_a_graft() or next(iter(self._right_but_for_extremes), None)
        by_two_edits = self._by_two_edits()
        if by_a_graft and by_two_edits and _is_one_fault(by_two_edits, by_a_graft):
            return by_a_graft
        return by_two_edits or by_a_graft or self._by_an_edit_and_a_listed_mistake()

    def _by_one_edit(self) -> Mend | None:
        for source in self._sources:
            edits = small_edits(source.text, self._diagnoses)
            if mend := self._first_mend(source, edits, _LEFT_BY_ONE_EDIT):
                return mend
        return None

    def _by_a_graft(self) -> Mend | None:
        parts = parts_of(self._exercise)
        for source in self._sources:
            if mend := self._first_mend(source, grafts(source.text, parts), _LEFT_BY_GRAFTS):
                return mend
        return None

    def _first_mend(self, source: Source, edits: Iterable[Edit], leaving: float) -> Mend | None:
        for edit in self._trier.affordable(edits, leaving):
            if not self._fairness.is_worth_trying(source, edit):
                continue
            result = self._trier.on_the_probe(source, edit)
            passes = self._trier.passes(source, edit, result)
            if passes is Passes.TOO_FEW:
                self._failures.append(Failed(source, edit, result))
            elif self._fairness.allows(source, [edit]):
                if passes is Passes.ALL:
                    return Mend(source, [edit])
                self._right_but_for_extremes.append(Mend(source, [edit]))
        return None

    @cached_property
    def _all_leads(self) -> list[Lead]:
        plausible = [each for each in self._failures if each.edit.slip not in _FAR_FETCHED]
        return Leads(self._exercise, self._trier, self._diagnoses).among(plausible)

    @cached_property
    def _best_leads(self) -> list[Lead]:
        return list(islice(self._fair_and_different_leads(), _MOST_LEADS))

    def _fair_and_different_leads(self) -> Iterator[Lead]:
        outcomes: set[Hashable] = set()
        for lead in self._all_leads:
            if not self._trier.has_work_left:
                return
            if lead.edit.slip in GRAFTS and lead.promise > Promise.FAMILIAR_ANSWER:
                continue  # a graft brings in so much of the solution that it is often near by luck
            if lead.outcome not in outcomes and self._fairness.allows(lead.source, [lead.edit]):
                outcomes.add(lead.outcome)
                yield lead

    def _by_two_edits(self) -> Mend | None:
        """Follow each lead with another lead, which is quick, and then with any edit at all."""
        strong = [lead for lead in self._all_leads if lead.promise <= Promise.ONE_SLIP_AWAY]
        promising = {_what_and_where(lead.edit) for lead in strong}

        def is_likely(second: Edit, lead: Lead) -> bool:
            rescales = lead.promise is Promise.FAMILIAR_ANSWER and second.slip in _RESCALING
            return rescales or _what_and_where(second) in promising

        less_likely = {}
        for lead in self._best_leads:
            seconds = list(self._second_edits(lead))
            if mend := self._completed(lead, [each for each in seconds if is_likely(each, lead)]):
                return mend
            less_likely[lead] = [each for each in seconds if not is_likely(each, lead)]
        for lead, seconds in less_likely.items():
            if mend := self._completed(lead, seconds):
                return mend
        return None

    def _second_edits(self, lead: Lead) -> Iterator[Edit]:
        """The edits that may follow the lead, each quoting code as the student wrote it."""
        first = lead.edit
        for edit in self._trier.affordable(small_edits(first.result, self._diagnoses)):
            as_written = edit.replaced
            if edit.line == first.line and first.inserted:
                as_written = as_written.replace(first.inserted, first.replaced)
            if _is_plausible(as_written, edit, first) and _is_their_code(as_written, edit, lead):
                yield replace(edit, replaced=as_written)

    def _completed(self, lead: Lead, seconds: Iterable[Edit]) -> Mend | None:
        source = lead.source
        for second in self._trier.affordable(seconds):
            if not self._fairness.is_worth_trying(source, second):
                continue
            result = self._trier.on_the_probe(source, second)
            if self._trier.passes(source, second, result) is Passes.TOO_FEW:
                continue
            if self._fairness.allows(source, [lead.edit, second]):
                return Mend(source, [lead.edit, second], lead.remaining)
        return None

    def _by_an_edit_and_a_listed_mistake(self) -> Mend | None:
        """Find an edit that is a step forward, and that leaves a mistake which no edit mends."""
        for lead in self._best_leads:
            if lead.remaining is None or lead.edit.slip in _DRASTIC:
                continue
            # Dividing by N can turn one listed mistake into another, so it must gain a step.
            strictly = lead.edit.slip not in _MODEST or lead.edit.slip == "not averaged"
            if self._fairness.is_progress(lead.source, lead.edit, strictly):
                return Mend(lead.source, [lead.edit], lead.remaining)
        return None


def _what_and_where(edit: Edit) -> Hashable:
    return edit.slip, edit.line, edit.replaced


def _is_plausible(as_written: str, second: Edit, first: Edit) -> bool:
    """Might a student have made both slips? A term added to edited code is a new formula."""
    rebuilds = as_written == first.replaced and "lost term" in (first.slip, second.slip)
    if second.line == first.line:
        if first.slip in GRAFTS and (first.replaced in as_written or second.slip not in _MODEST):
            return False  # the second edit would only be fitting the graft in
        if {first.slip, second.slip} == {"brackets", "number"}:
            return False  # between them, these can build almost any formula
    return second.slip not in _FAR_FETCHED and not rebuilds


def _is_their_code(as_written: str, second: Edit, lead: Lead) -> bool:
    """Is the second edit to code that the student wrote, and not to what the first one put in?"""
    text = lead.source.text
    if second.part not in text and second.slip not in ("lost divisor", "not averaged"):
        return False
    if not second.inserted:
        return as_written in text
    lines = text.split("\n")
    return second.line <= len(lines) and as_written in lines[second.line - 1]


def _is_one_fault(by_two_edits: Mend, by_a_graft: Mend) -> bool:
    """Do the two edits only rebuild the one piece of code that the graft replaces?"""
    (graft,) = by_a_graft.edits
    edits = by_two_edits.edits
    if any(edit.slip in GRAFTS for edit in edits):
        return True
    if by_two_edits.remaining or by_two_edits.source is not by_a_graft.source:
        return False
    are_inside = all(edit.line == graft.line and edit.replaced in graft.replaced for edit in edits)
    return are_inside and not any(edit.slip in _MODEST for edit in edits)
