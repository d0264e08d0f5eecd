"""`sheet`: write a problem sheet, or an exam and its mark scheme, as pages to print."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessonkit.cli.choosing import LESSON_HELP, choose_or_all
from lessonkit.cli.module_folders import keep_out_of_git
from lessonkit.cli.terminal import command
from lessonkit.course.definition import Course
from lessonkit.course.safe_files import write_output

if TYPE_CHECKING:
    from lessonkit.publish.sheet.pages import Paper

_MOST_VERSIONS = 26  # one for each letter


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "sheet",
        help="write a problem sheet or an exam to print",
        description="Write these lessons' problems by hand as an HTML file to print: a problem "
        "sheet, or an exam with its mark scheme. Giving marks or --versions makes it an exam.",
    )
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help=LESSON_HELP)
    add("--list", action="store_true", help="list the names that can be chosen, and stop")
    add(
        "--choose",
        nargs="+",
        action="extend",
        metavar="NAME[=MARKS]",
        help="only these problems, questions and derivations, in this order",
    )
    add("--title", default="", metavar="TEXT", help="the heading")
    add("--instructions", metavar="TEXT", help="what to say under the heading")
    add("--exam", action="store_true", help="with marks, a secret seed and a mark scheme")
    add("--versions", type=int, metavar="N", help="of an exam, each with its own numbers")
    add("--seed", type=int, metavar="N", help="chooses the numbers (default: 1, or an exam's own)")
    add("--answers", action="store_true", help="the same sheet, worked")
    add("--output", type=Path, metavar="FILE", help="the file to write")
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish.items import items_in, short_name
    from lessonkit.publish.sheet import pages, selection
    from lessonkit.publish.versions import secret_seed

    lessons = choose_or_all(course, options.lessons)
    if options.list:
        print(*selection.listing(course, lessons), sep="\n")
        return

    has_marks = any("=" in choice for choice in options.choose or [])
    is_exam = options.exam or has_marks or options.versions is not None
    if options.choose:
        chosen = selection.by_name(course, lessons, options.choose)
    else:
        kinds = selection.IN_AN_EXAM if is_exam else selection.ON_A_SHEET
        if not options.lessons:  # a module may well have a lesson with no problems
            lessons = [lesson for lesson in lessons if items_in(course, lesson, kinds)] or lessons
        chosen = selection.everything(course, lessons, kinds)
    sheets_seed = 1 if options.seed is None else options.seed
    seed = secret_seed(options.seed) if is_exam else sheets_seed
    given = options.instructions
    instructions = course.sheet_instructions if given is None else given
    paper = pages.Paper(course, chosen, seed, options.title, instructions)
    names = "-".join(short_name(course, lesson) for lesson in lessons)
    (_write_exam if is_exam else _write_sheet)(paper, names, options)


def _write_sheet(paper: "Paper", names: str, options: Namespace) -> None:
    from lessonkit.publish.sheet import pages

    kind = "answers" if options.answers else "sheet"
    output = (options.output or Path(f"{kind}-{names}-seed-{paper.seed}.html")).expanduser()
    _write({output: pages.sheet(paper, with_answers=options.answers)})
    if options.answers:
        keep_out_of_git(paper.course, output)
    print(f"Wrote {output}. Open it in a browser, and print it from there.")
    if options.title or options.choose:
        print("It shows its seed, so a student could print the answers. For a test, add --exam.")


def _write_exam(paper: "Paper", names: str, options: Namespace) -> None:
    from lessonkit.publish.sheet import pages
    from lessonkit.publish.sheet.questions import in_words

    count = 1 if options.versions is None else options.versions
    if not 1 <= count <= _MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {_MOST_VERSIONS}.")
    exam = pages.exam(paper, count, _command_to_repeat(paper, count, options))
    output = (options.output or Path(f"exam-{names}-{exam.code}.html")).expanduser()
    if output.is_dir():
        raise ValueError(f"{output} is a folder. Give --output a file, such as {output}/exam.html.")
    files = {}
    for letter, for_students, mark_scheme in exam.versions:
        stem = f"{output.stem}-{letter}" if letter else output.stem
        # The mark scheme goes first, so that no paper is ever left without its seed.
        files[output.with_name(f"{stem}-mark-scheme{output.suffix}")] = mark_scheme
        files[output.with_name(f"{stem}{output.suffix}")] = for_students
    _write(files)
    for path in files:
        keep_out_of_git(paper.course, path)
    total = in_words(sum(marks for _, marks in paper.chosen))
    print(*exam.notes, f"Wrote exam {exam.code}, out of {total}:", sep="\n")
    print(*(f"  {path}" for path in files), sep="\n")
    print("Print them from a browser. Keep the mark schemes safe: only they have the seed.")


def _command_to_repeat(paper: "Paper", count: int, options: Namespace) -> str:
    lessons = dict.fromkeys(item.lesson.stem for item, _ in paper.chosen)  # a module may yet grow
    words = [paper.course.package, "sheet", *(options.lessons or lessons), "--exam"]
    if options.choose:
        words += ["--choose", *(f"{item.name}={marks}" for item, marks in paper.chosen)]
    if options.title:
        words.append(f"--title={options.title}")
    if options.instructions is not None:
        words.append(f"--instructions={options.instructions}")
    return command(*words, "--versions", str(count), "--seed", str(paper.seed))


def _write(files: dict[Path, str]) -> None:
    """Nothing is written if any of the files would take the place of something else."""
    from lessonkit.publish.sheet.pages import is_in_the_way

    for path in files:
        if is_in_the_way(path):
            raise ValueError(f"{path} exists, and is not a sheet. Choose another --output.")
    for path, page in files.items():
        write_output(path, page.encode())
