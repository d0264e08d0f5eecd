"""Run the lessons that have changed, each in a kernel of its own, and keep what they make."""

import asyncio
import json
import os
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from tqdm import tqdm

from lessonkit.course import lesson, running
from lessonkit.publish.site import reads
from lessonkit.publish.site.folder import Folder
from lessonkit.publish.site.page import Page

_MOST_KERNELS = 8
_LOG_OF_READS = "reads.log"
# This runs before each lesson, and leaves no name behind among the lesson's variables.
_SETUP = """
def set_up():
    from lessonkit.publish.site import in_kernel, reads
    from lessonkit.typeset import use_macros_of
    use_macros_of({prose!r})
    in_kernel.start({package!r}, {scratch!r})
    reads.watch_cells({log!r}, {ignored!r})
set_up()
del set_up
"""


def run_all(pages: list[Page], folder: Folder) -> None:
    """Give each page's notebook its outputs, from an earlier build if those still hold."""
    pages = [page for page in pages if page.cells("code") or not page.is_glossary]
    changed = [page for page in pages if not _reuse_earlier_run(page, folder)]
    print(f"Lessons to run: {len(changed)}. Unchanged: {len(pages) - len(changed)}.", flush=True)
    cells = sum(len(page.cells("code")) for page in changed)
    progress = tqdm(total=cells, unit="cell", smoothing=0, disable=not changed)
    with progress, running.runner() as runner:
        runner.run(_run_side_by_side(changed, folder, progress))


async def _run_side_by_side(pages: list[Page], folder: Folder, progress: Any) -> None:
    free_cores = asyncio.Semaphore(min(os.cpu_count() or 1, _MOST_KERNELS))

    async def run_one(page: Page) -> None:
        async with free_cores:
            with tempfile.TemporaryDirectory() as scratch:
                await _execute(page, scratch, progress)
                _keep(page, Path(scratch), folder)

    try:
        async with asyncio.TaskGroup() as group:
            for page in pages:
                group.create_task(run_one(page))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _execute(page: Page, scratch: str, progress: Any) -> None:
    """Run the lesson after a cell of our own, which has each part's files put into `scratch`."""
    setup = _SETUP.format(
        prose=[{"cell_type": "markdown", "source": cell.source} for cell in page.cells("markdown")],
        package=page.course.package,
        scratch=scratch,
        log=str(Path(scratch, _LOG_OF_READS)),
        ignored=page.installed_folders(),
    )
    notebook = new_notebook()
    notebook.cells = [new_code_cell(setup), *page.cells("code")]

    def count(cell: Any, cell_index: int) -> None:
        progress.update(1 if cell_index else 0)

    await running.execute(notebook, page.path, coalesce_streams=True, on_cell_start=count)
    named = lesson.strings(page.notebook)
    page.reads = reads.from_log(Path(scratch, _LOG_OF_READS), page.path.parent, named)


def _keep(page: Page, scratch: Path, folder: Folder) -> None:
    """Publish the files that the page uses. A cell that is left off the page may make others."""
    parts = json.dumps(page.parts())
    used = [path for path in sorted(scratch.iterdir()) if path.name in parts]
    files = {f"{page.assets}/{path.name}": path for path in used}
    folder.make_folder(page.assets)
    for name, path in files.items():
        folder.write(name, path.read_bytes())
    run = {"key": page.inputs_hash, "files": list(files), "notebook": page.notebook}
    run |= {"folder": str(page.path.parent), "reads": [asdict(read) for read in page.reads]}
    folder.memory.put(_memory_name(page), run)


def _reuse_earlier_run(page: Page, folder: Folder) -> bool:
    """Take the page's outputs from an earlier build, and return whether that was possible."""
    run = folder.memory.get(_memory_name(page))
    if run.get("key") != page.inputs_hash or not (folder.root / page.assets).is_dir():
        return False
    earlier_reads = [reads.Read(**read) for read in run["reads"]]
    if run["folder"] != str(page.path.parent) or any(read.is_stale() for read in earlier_reads):
        return False
    if not all(folder.is_ours(name) for name in run["files"]):
        return False
    folder.claim(run["files"])
    folder.make_folder(page.assets)
    page.notebook = nbformat.from_dict(run["notebook"])
    page.reads = earlier_reads
    return True


def _memory_name(page: Page) -> str:
    return f"{page.path.stem}.run.json"
