"""Every term in bold has an entry in the glossary, and every link between the notebooks works."""

import importlib
import inspect
import re
from functools import cache

import nbformat
import pytest

from lecturelib.course import COURSE

from .. import course

CONTROLS = {"Play", "Step", "Reset", "Check", "Another", "Show the working", "+"}
PICKER = {"Upload a file…", "Target", "Task", "Positive class", "Read as"}
PICKER |= {"numbers", "categories", "unused", "Rows to leave out"}
SIGNPOSTS = r"About \d+ minutes\.?|Next.*|Further reading\.|\w+ ▸ .*"


@cache
def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@cache
def entries():
    found = re.findall(r"^### (.+)\n\n((?:(?!#).*\n?)+)", prose(COURSE.glossary), re.M)
    assert len(found) == len(dict(found)) == prose(COURSE.glossary).count("\n### ")
    return dict(found)


def field(entry, name):
    return "".join(re.findall(rf"^- {name}[^:]*: (.+)", entry, re.M))


def singular(term):
    words = re.sub(r"[-–]", " ", term.casefold().replace("’", "'"))
    return re.sub(r"(?:e?s|e)\b", "", re.sub(r"ies\b", "y", words))


def on_screen(number):
    """The names of the lesson's buttons, controls and options."""
    names = CONTROLS | (PICKER if number == "11" else set())
    for demo in course.demos(course.run(number)).values():
        names |= set(demo.scene.presets)
        for control in demo.scene.controls.values():
            names |= {control.label, *map(str, getattr(control, "options", []))}
            if classes := getattr(control, "class_names", None):
                names |= {"drag", "remove", *(f"add {name}" for name in classes)}
    return names


@pytest.mark.parametrize("number", course.NUMBERS)
def test_what_is_in_bold_is_a_term_in_the_glossary_or_a_control_on_the_screen(number):
    text = prose(course.path_of(number))
    assert f"]({COURSE.glossary.name})" in text
    synonyms = [name for each in entries().values() for name in field(each, "Also").split(", ")]
    known = set(map(singular, [*entries(), *synonyms]))
    _opening_question, *bold = re.findall(r"\*\*(.+?)\*\*", re.sub(r"`[^`\n]*\*[^`\n]*`", "", text))
    terms = [name for name in bold if not re.fullmatch(SIGNPOSTS, name)]
    assert {name for name in terms if singular(name) not in known} - on_screen(number) == set()


def test_each_entry_has_one_sentence_and_a_link_to_a_section():
    for term, entry in entries().items():
        definition = re.sub(r"\$.*?\$|`.*?`", "x", entry.partition("\n")[0])
        assert definition.endswith(".") and not re.search(r"[.?!] [A-Z]", definition), term
        assert re.fullmatch(r"\[.+\]\(\d\d_\w+\.ipynb#.+\)", field(entry, "Taught")), term


@pytest.mark.parametrize("path", COURSE.handed_out(), ids=lambda path: path.name)
def test_every_link_leads_to_a_notebook_and_to_one_heading_in_it(path):
    for name, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose(path)):
        target = path.with_name(name) if name else path
        assert target in COURSE.handed_out(), name
        headings = re.findall(r"^#+ (.+)", prose(target), re.M)
        assert not anchor or [h.replace(" ", "-") for h in headings].count(anchor) == 1, anchor


def in_scikit_learn(dotted):
    module, *attributes = dotted.split(".")
    found = importlib.import_module(f"sklearn.{module}")
    for attribute in attributes:
        found = getattr(found, attribute)
    return found


def test_scikit_learn_has_the_names_that_the_glossary_gives():
    checked = 0
    for term, entry in entries().items():
        names = re.findall(r"`([\w.]+)[^`]*`", field(entry, "In scikit-learn"))
        things = [in_scikit_learn(name) for name in names if "." in name]
        for part in [name for name in names if "." not in name] if things else []:
            documented = re.search(rf"^\s*{part} ?:", inspect.getdoc(things[0]), re.M)
            assert documented or hasattr(things[0], part), term
        checked += len(things)
    assert checked > 50
