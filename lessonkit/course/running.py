"""Run a notebook in a new kernel, as the website's builder and `refresh` both do."""

import asyncio
import os
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError


class _InterruptibleLoop(asyncio.SelectorEventLoop):
    """An event loop in which Ctrl+C stops every kernel, and does so quietly."""

    def add_signal_handler(self, *_: Any) -> None:  # type: ignore[override]
        """nbclient would take Ctrl+C for itself, and stop one kernel. Windows refuses it too."""
        raise NotImplementedError

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        """Drop the errors of nbclient's own tasks, which go on watching a kernel that we ended."""
        if "future" not in context:
            super().call_exception_handler(context)


def runner() -> asyncio.Runner:
    """What to run `execute` with."""
    return asyncio.Runner(loop_factory=_InterruptibleLoop)


async def execute(notebook: Any, path: Path, **nbclient_options: Any) -> None:
    """Run the notebook in the folder of `path`, and put the outputs into its cells."""
    # With no folders to look in, the kernel is this Python's, whatever else is installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    started = []
    client = NotebookClient(
        notebook,
        kernel,
        record_timing=False,
        store_widget_state=False,
        on_cell_execute=lambda cell, cell_index: started.append(cell),
        **nbclient_options,
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        await client.async_execute(cwd=path.parent, env=environment, cleanup_kc=True)
    except CellExecutionError as error:
        first_line = started[-1].source.strip().splitlines()[0]
        where = f"{path.name}, in the cell that begins `{first_line}`"
        raise ValueError(f"{where}: {error.ename}: {error.evalue}") from None
    except DeadKernelError:
        task = asyncio.current_task()
        if task and task.cancelling():  # nbclient reports our own Ctrl+C as a dead kernel
            raise asyncio.CancelledError from None
        raise ValueError(f"{path.name} was stopped before its end.") from None
