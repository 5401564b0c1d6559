"""Plain tables for a terminal or a pipe. Cells are never cut, and never read as markup."""

from collections.abc import Sequence


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], numeric_from: int) -> None:
    """Columns from `numeric_from` on are aligned to the right."""
    from rich.cells import cell_len

    lines = [[" ".join(cell.split()) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        pairs = enumerate(zip(line, gaps, strict=True))
        print(
            "  ".join(c + gap if at < numeric_from else gap + c for at, (c, gap) in pairs).rstrip()
        )
