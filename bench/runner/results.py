"""All figures of one or more runs, by table, engine and row."""

import json
from pathlib import Path

from .plan import Figures

Rows = dict[str, Figures]


class Results:
    def __init__(self, file: Path | None) -> None:
        """A file keeps what earlier runs found, until that is measured again."""
        self._file = file
        self._tables: dict[str, dict[str, Rows]] = {}
        if file and file.exists():
            self._tables = json.loads(file.read_bytes())

    def add(self, table: str, engine: str, row: str, figures: Figures) -> None:
        rounded = {name: float(f"{figure:.4g}") for name, figure in figures.items()}
        self._tables.setdefault(table, {}).setdefault(engine, {})[row] = rounded
        if self._file:
            self._file.write_text(json.dumps(self._tables, indent=1, ensure_ascii=False) + "\n")

    def forget(self, table: str, engine: str) -> None:
        self.rows(table, engine).clear()

    def rows(self, table: str, engine: str) -> Rows:
        return self._tables.get(table, {}).get(engine, {})

    def figure(self, table: str, engine: str, row: str, name: str) -> float | None:
        return self.rows(table, engine).get(row, {}).get(name)


def number(figure: float | None) -> str:
    if figure is None:
        return ""
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
