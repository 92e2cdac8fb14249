import type { SourceText } from '../../extract/findings.ts';
import type { Row } from '../../formats/table.ts';
import { toCertificate } from '../../pipeline/certificate-rows.ts';
import { readDate, readKind, RowError, type DateOrder } from '../../pipeline/row-cells.ts';

/** The document that a row holds. Throws `RowError` if its text, date or kind cannot be used. */
export function readSource(
  fields: { text?: unknown; date?: unknown; kind?: unknown },
  dateOrder?: DateOrder,
): SourceText {
  const { text, date, kind } = fields;
  if (typeof text !== 'string' || text.trim() === '') throw new RowError('The row has no text.');
  return { text, date: readDate(date, dateOrder), kind: readKind(kind) };
}

/** The certificate in a row that has a column for each line of the form. Throws `RowError`. */
export function readCertificate(row: Row<string>): SourceText {
  const certificate = toCertificate(row, {});
  if (certificate.problem !== undefined) throw new RowError(certificate.problem);
  return { text: certificate.text, kind: 'death-certificate' };
}
