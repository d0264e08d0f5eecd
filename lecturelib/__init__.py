"""The helper package of a course on linear models. `docs/library.md` lists what is in it."""

__all__: list[str] = []
