"""Shows a table as Markdown that also reads well in a terminal, or as a bar chart."""
from xml.sax.saxutils import escape

from bench.harness.processes import Sample
from bench.harness.rounds import Table

LABEL_WIDTH, BAR_WIDTH, FIGURE_WIDTH, ROW_HEIGHT = 170, 420, 110, 24


def figure(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def ratio(row: Sample) -> str:
    if "ratio" not in row:
        return "-"
    return f"{row['ratio']:.2f} ({row['ratio_low']:.2f}-{row['ratio_high']:.2f})"


def as_text(table: Table) -> str:
    columns = [column for column in table.columns if any(column in row for row in table.rows.values())]
    grid = [["", *columns]] + [[name, *(figure(row.get(c)) for c in columns)] for name, row in table.rows.items()]
    title = table.title
    if table.rows and table.rounds:
        first = next(iter(table.rows))
        title += f" (median of {len(table.rounds[first])})"
        for cells, cell in zip(grid, [f"{first} / this (quartiles)", *map(ratio, table.rows.values())]):
            cells.append(cell)
    widths = [max(map(len, column)) for column in zip(*grid)]
    grid.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    lines = ["| " + " | ".join([cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]) + " |"
             for cells in grid]
    return "\n".join([title, *lines, *(f"skipped {name}: {why}" for name, why in table.skipped.items())])


def as_svg(name: str, table: Table) -> str:
    cost = table.columns[0]
    costs = {label: row[cost] for label, row in table.rows.items() if cost in row}
    largest = max(costs.values(), default=0) or 1
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABEL_WIDTH + BAR_WIDTH + FIGURE_WIDTH}" '
             f'height="{ROW_HEIGHT * (len(costs) + 2)}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="8" y="18" font-weight="bold">{escape(name)}: {escape(cost)}, less is better</text>']
    for place, (label, value) in enumerate(costs.items(), start=2):
        y, width = place * ROW_HEIGHT, max(0, round(value / largest * BAR_WIDTH))
        colour = "#1f6feb" if label.startswith("weir") else "#9aa4af"
        parts += [f'<text x="{LABEL_WIDTH - 8}" y="{y}" text-anchor="end">{escape(label)}</text>',
                  f'<rect x="{LABEL_WIDTH}" y="{y - 13}" width="{width}" height="17" fill="{colour}"/>',
                  f'<text x="{LABEL_WIDTH + width + 6}" y="{y}">{figure(value)}</text>']
    return "\n".join([*parts, "</svg>\n"])
