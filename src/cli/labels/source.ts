import type { SourceText } from '../../extract/findings.ts';
import { readDate, readKind, RowError } from '../../pipeline/row-cells.ts';

/** The document that a row holds. Throws `RowError` if its text, date or kind cannot be used. */
export function readSource(fields: { text?: unknown; date?: unknown; kind?: unknown }): SourceText {
  const { text, date, kind } = fields;
  if (typeof text !== 'string' || text.trim() === '') throw new RowError('The row has no text.');
  return { text, date: readDate(date), kind: readKind(kind) };
}
