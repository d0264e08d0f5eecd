"""Write a bank as Moodle XML."""

import base64
import re
from xml.dom import minidom
from xml.etree.ElementTree import Comment, Element

from lessonkit.publish.quiz.bank import Bank, Category, Essay, MultipleChoice, Numerical, Part
from lessonkit.publish.quiz.text import add, as_xml, for_mathjax, from_plain, take_out_pictures
from lessonkit.publish.versions import decimal

SUFFIX = ".xml"
RENDER_FORMULA = for_mathjax(r"\[", r"\]")
HOW_TO_IMPORT = "In Moodle's question bank, choose Import, and then Moodle XML format."

_PLACES = 12  # enough to keep a tolerance's allowance for floating-point error


def write(bank: Bank) -> bytes:
    quiz = Element("quiz")
    quiz.append(Comment(f" {bank.signature} "))
    for category, questions in bank.categories.items():
        add(add(quiz, "question", type="category"), "category/text", _path(bank, category))
        for question in questions:
            match question:
                case MultipleChoice():
                    _add_multiple_choice(quiz, question)
                case Essay():
                    _add_essay(quiz, question)
                case Numerical(parts=[Part(name="")]):
                    _add_numerical(quiz, question)
                case Numerical():
                    _add_cloze(quiz, question)
    return _with_cdata(as_xml(quiz))


def _with_cdata(xml: bytes) -> bytes:
    """Outside CDATA, Moodle's parser drops any space that stands between two escaped characters."""
    document = minidom.parseString(xml)
    for element in document.getElementsByTagName("text"):
        if isinstance(text := element.firstChild, minidom.Text):
            element.replaceChild(document.createCDATASection(text.data), text)
    return document.toxml("UTF-8")


def _path(bank: Bank, category: Category) -> str:
    """Moodle takes // for a slash within a name, and would drop whatever looks like a tag."""
    as_text = str.maketrans({"/": "//", "<": "＜", ">": "＞"})
    return " / ".join(name.translate(as_text) for name in ("top", bank.title, *category) if name)


def _add_multiple_choice(quiz: Element, question: MultipleChoice) -> None:
    element = _add_question(quiz, "multichoice", question.name, _protected(question.text))
    add(element, "single", "true")
    add(element, "shuffleanswers", "false")  # an option may speak of those before it
    add(element, "answernumbering", "ABCD")
    for option in question.options:
        answer = _add_html(element, "answer", _protected(option.text))
        answer.set("fraction", "100" if option.is_right else "0")
        _add_html(answer, "feedback", _protected(option.feedback))


def _add_essay(quiz: Element, question: Essay) -> None:
    element = _add_question(quiz, "essay", question.name, _protected(question.text))
    add(element, "defaultgrade", str(question.marks))
    _add_html(element, "generalfeedback", _protected(question.mark_scheme))
    _add_html(element, "graderinfo", _protected(question.mark_scheme))


def _add_numerical(quiz: Element, question: Numerical) -> None:
    text = f"{question.text}<p><em>Give your answer {question.form_wanted}.</em></p>"
    element = _add_question(quiz, "numerical", question.name, _protected(text))
    _add_html(element, "generalfeedback", _protected(question.working))
    for percent, value, tolerance, feedback in _answers(question, question.parts[0]):
        answer = add(element, "answer", fraction=percent)
        add(answer, "text", value)
        add(answer, "tolerance", tolerance)
        _add_html(answer, "feedback", feedback)


def _add_cloze(quiz: Element, question: Numerical) -> None:
    """One box for each part, written as {1:NUMERICAL:%100%value:tolerance#feedback~…}."""
    text = _protected(f"{question.text}<p><em>Give each answer {question.form_wanted}.</em></p>")
    for part in question.parts:
        alternatives = [
            # Moodle decodes the entities in a box's feedback once, as it imports the question.
            f"%{percent}%{value}:{tolerance}#{_as_entities('[&<>~]', feedback)}"
            for percent, value, tolerance, feedback in _answers(question, part)
        ]
        label = _protected(from_plain(part.name))
        text += f"<p>{label} = {{1:NUMERICAL:{'~'.join(alternatives)}}}</p>"
    element = _add_question(quiz, "cloze", question.name, text)
    _add_html(element, "generalfeedback", _protected(question.working))


def _answers(question: Numerical, part: Part) -> list[tuple[str, str, str, str]]:
    """The percentage, value, tolerance and feedback of each answer. The first to fit is used.

    Moodle looks at one box at a time. Two slips may agree there, and then we must tell of both.
    """
    answers = [("100", decimal(part.value, _PLACES), decimal(question.tolerance, _PLACES), "")]
    reach = question.slip_tolerance + question.tolerance  # since the student rounds
    for slip in part.slips:
        alike = [other.feedback for other in part.slips if abs(other.value - slip.value) <= reach]
        feedback = alike[0]
        if len(alike) > 1:
            feedback = "<br>".join(["More than one slip gives this number.", *alike])
        value, tolerance = decimal(slip.value, _PLACES), decimal(question.slip_tolerance, _PLACES)
        answers.append(("0", value, tolerance, _protected(feedback)))
    return list(dict.fromkeys(answers))


def _add_question(quiz: Element, kind: str, name: str, text: str) -> Element:
    element = add(quiz, "question", type=kind)
    add(element, "name/text", name)
    _add_html(element, "questiontext", text)
    return element


def _add_html(parent: Element, tag: str, html: str) -> Element:
    html, pictures = take_out_pictures(html, "@@PLUGINFILE@@")
    element = add(parent, tag, format="html")
    add(element, "text", html)
    for name, content in pictures.items():
        add(element, "file", base64.b64encode(content).decode(), name=name, encoding="base64")
    return element


def _protected(html: str) -> str:
    """The same HTML, in a form that Moodle will leave alone.

    A brace could start or end a cloze box, and would mislead the filter that looks for formulas.
    Without the class "nolink", another filter would turn the (y) of f(y) into a thumbs-up.
    """
    return f'<span class="nolink">{_as_entities("[{}]", html)}</span>'


def _as_entities(pattern: str, html: str) -> str:
    return re.sub(pattern, lambda found: f"&#{ord(found[0])};", html)
