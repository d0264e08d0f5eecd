"""Write a bank as a zip file of QTI 1.2. Each of our categories is a question bank in Canvas.

text2qti would not serve. It refuses an answer of zero, rounds tolerances to four decimal places,
reads the text as its own kind of Markdown, and makes a quiz where we want banks.
"""

import hashlib
import io
import zipfile
from collections import defaultdict
from xml.etree.ElementTree import Comment, Element

from lessonkit.publish.quiz.bank import Bank, BankQuestion, Essay, MultipleChoice, Numerical, Part
from lessonkit.publish.quiz.text import add, as_xml, for_mathjax, from_plain, take_out_pictures
from lessonkit.publish.versions import decimal, slip_as_text

SUFFIX = ".zip"
RENDER_FORMULA = for_mathjax("$$", "$$")  # Canvas loads MathJax for these, and not for \[ and \]
HOW_TO_IMPORT = "In Canvas's Settings, choose Import Course Content, and then QTI .zip file."

_PLACES = 12  # enough to keep a tolerance's allowance for floating-point error
_MOST_PLACES_TYPED = 4
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_PICTURES = "pictures"

_SPLIT = "Canvas takes one number for a question, so each part of these has a bank of its own"
_TOO_PRECISE = "These are left out, as Canvas rounds what a student types to 4 decimal places"
_SLIPS = "Canvas can't tell slips apart, so any wrong answer to these gets a list of them all"


def write(bank: Bank) -> bytes:
    """This also adds to the bank's notes whatever Canvas can't carry."""
    files: dict[str, bytes] = {}
    manifest = Element("manifest", identifier=_identifier(bank.signature), xmlns=_PACKAGE)
    manifest.append(Comment(f" {bank.signature} "))
    add(manifest, "metadata/schema", "IMS Content")
    resources = add(manifest, "resources")
    for title, questions in _canvas_banks(bank).items():
        identifier = _identifier(bank.title, title)
        root = _object_bank(identifier, title, questions)
        for element in root.iter("mattext"):
            element.text, pictures = take_out_pictures(element.text or "", _PICTURES)
            files |= {f"{_PICTURES}/{name}": content for name, content in pictures.items()}
        files[f"{identifier}.xml"] = as_xml(root)
    for name in files:
        kind = "imsqti_xmlv1p2" if name.endswith(".xml") else "webcontent"
        resource = add(resources, "resource", identifier=_identifier(name), type=kind, href=name)
        add(resource, "file", href=name)
    return _zipped({"imsmanifest.xml": as_xml(manifest)} | files, bank.signature)


def _canvas_banks(bank: Bank) -> dict[str, list[BankQuestion]]:
    """By their titles. In these, every numerical question has one part."""
    banks: dict[str, list[BankQuestion]] = defaultdict(list)
    for category, questions in bank.categories.items():
        title = ": ".join(filter(None, category))
        for question in questions:
            if not isinstance(question, Numerical):
                banks[title].append(question)
                continue
            if question.places > _MOST_PLACES_TYPED:
                bank.note(_TOO_PRECISE, category.problem)
                continue
            is_split = len(question.parts) > 1
            if is_split:
                bank.note(_SPLIT, category.problem)
            for part in question.parts:
                if part.slips:
                    bank.note(_SLIPS, category.problem)
                ending = f" ({part.name})" if is_split else ""
                one_part = question._replace(name=question.name + ending, parts=[part])
                banks[title + ending].append(one_part)
    if not banks:
        raise ValueError(f"there is nothing to export. {_TOO_PRECISE}.")
    return banks


def _object_bank(identifier: str, title: str, questions: list[BankQuestion]) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    object_bank = add(root, "objectbank", ident=identifier)
    _add_fields(add(object_bank, "qtimetadata"), bank_title=title)
    for question in questions:
        # Canvas takes two questions with one identifier to be the same question.
        its_own = _identifier(identifier, question.name, question.text)
        item = add(object_bank, "item", ident=its_own, title=question.name)
        match question:
            case MultipleChoice():
                _fill_multiple_choice(item, question)
            case Numerical(parts=[part]):
                _fill_numerical(item, question, part)
            case Essay():
                _fill_essay(item, question)
    return root


def _fill_multiple_choice(item: Element, question: MultipleChoice) -> None:
    presentation, processing = _start(item, "multiple_choice_question", question.text)
    response = add(presentation, "response_lid", ident="response1", rcardinality="Single")
    choices = add(response, "render_choice")
    for number, option in enumerate(question.options, 1):
        _add_html(add(choices, "response_label", ident=f"option{number}"), option.text)
        condition = _add_feedback(item, processing, f"option{number}_fb", option.feedback)
        add(condition, "varequal", f"option{number}", respident="response1")
    right = [option.is_right for option in question.options].index(True) + 1
    add(_add_full_marks(processing), "varequal", f"option{right}", respident="response1")


def _fill_numerical(item: Element, question: Numerical, part: Part) -> None:
    wanted = f"only <strong>{from_plain(part.name)}</strong>," if part.name else "your answer"
    text = f"{question.text}<p><em>Give {wanted} {question.form_wanted}.</em></p>"
    presentation, processing = _start(item, "numerical_question", text)
    _add_box(presentation, fibtype="Decimal")
    add(_add_feedback(item, processing, "general_fb", question.working), "other")

    # Canvas reads this shape as an exact answer with a margin.
    either = add(_add_full_marks(processing), "or")
    add(either, "varequal", decimal(part.value, _PLACES), respident="response1")
    both = add(either, "and")
    add(both, "vargte", decimal(part.value - question.tolerance, _PLACES), respident="response1")
    add(both, "varlte", decimal(part.value + question.tolerance, _PLACES), respident="response1")

    # Canvas would give full marks for any number that had a condition of its own.
    if part.slips:
        lines = [
            f"<li>If you got {slip_as_text(value, question.places)}: {feedback}</li>"
            for value, feedback in part.slips
        ]
        slips = f"<p>These slips are common.</p><ul>{''.join(lines)}</ul>"
        add(_add_feedback(item, processing, "general_incorrect_fb", slips), "other")


def _fill_essay(item: Element, question: Essay) -> None:
    presentation, processing = _start(item, "essay_question", question.text, question.marks)
    _add_box(presentation)
    add(_add_feedback(item, processing, "general_fb", question.mark_scheme), "other")


def _start(item: Element, kind: str, text: str, marks: int = 1) -> tuple[Element, Element]:
    """Add what every question has. Returns the elements that say what to show and how to mark."""
    metadata = add(item, "itemmetadata/qtimetadata")
    _add_fields(metadata, question_type=kind, points_possible=str(marks))
    presentation = add(item, "presentation")
    _add_html(presentation, text)
    processing = add(item, "resprocessing")
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    add(processing, "outcomes/decvar", **score)
    return presentation, processing


def _add_box(presentation: Element, **attributes: str) -> None:
    response = add(presentation, "response_str", ident="response1", rcardinality="Single")
    add(add(response, "render_fib", **attributes), "response_label", ident="answer1")


def _add_full_marks(processing: Element) -> Element:
    """Returns the condition for them, which is still to be filled in."""
    rule = add(processing, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _add_feedback(item: Element, processing: Element, name: str, html: str) -> Element:
    """Returns the condition for it. Canvas tells a feedback's purpose from its name."""
    rule = add(processing, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
    _add_html(add(add(item, "itemfeedback", ident=name), "flow_mat"), html)
    return condition


def _add_html(parent: Element, html: str) -> None:
    """Canvas would strip an outer element with no attributes, and might take the rest for text."""
    add(parent, "material/mattext", f'<div class="typeset">{html}</div>', texttype="text/html")


def _add_fields(metadata: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _identifier(*texts: str) -> str:
    return "i" + hashlib.sha256(repr(texts).encode()).hexdigest()[:32]


def _zipped(files: dict[str, bytes], comment: str) -> bytes:
    """No file is dated, so the same bank always gives the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = comment.encode()
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
