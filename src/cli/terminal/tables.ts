export type Cell = string | number;

/** The first `textColumns` columns are set left, and the figures right. */
export function formatTable(rows: readonly (readonly Cell[])[], textColumns = 1): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => String(row[column] ?? '').length)),
  );
  const pad = (cell: Cell, column: number): string => {
    const width = widths[column] ?? 0;
    return column < textColumns ? String(cell).padEnd(width) : String(cell).padStart(width);
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
