import type { ColumnChoice, TableOptions } from './types.ts';

/** "Cause of Death (A)" and "cause_of_death_a" are the same name. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function chooseColumns<Field extends string>(
  names: readonly string[],
  { columns, choose }: Pick<TableOptions<Field>, 'columns' | 'choose'>,
): ColumnChoice<Field> {
  if (choose) return choose(names);
  const byKey = new Map(names.toReversed().map((name) => [columnKey(name), name]));
  return (Object.keys(columns) as Field[]).flatMap((field) => {
    const candidates = columns[field].map((wanted) =>
      names.includes(wanted) ? wanted : byKey.get(columnKey(wanted)),
    );
    const name = candidates.find((candidate) => candidate !== undefined);
    return name === undefined ? [] : [[field, name] as const];
  });
}

/** The usual names of the first required column that is missing, such as `"text" or "cause a"`. */
export function missingColumn<Field extends string>(
  choice: ColumnChoice<Field>,
  { columns, required }: TableOptions<Field>,
): string | undefined {
  const missing = required
    .map((need): readonly Field[] => (typeof need === 'string' ? [need] : need))
    .find((anyOf) => !choice.some(([field]) => anyOf.includes(field)));
  const usualNames = missing?.map((field) => `"${columns[field][0] ?? field}"`);
  return usualNames && [...new Set(usualNames)].join(' or ');
}

export function pickFields<Field extends string>(
  cells: Readonly<Record<string, unknown>>,
  choice: ColumnChoice<Field>,
): Partial<Record<Field, unknown>> {
  const fields: Partial<Record<Field, unknown>> = {};
  choice.forEach(({ 0: field, 1: name }) => (fields[field] = cells[name]));
  return fields;
}
