// Which rows of which uploads are one death.
import { hash } from 'node:crypto';
import type { ColumnChoice } from '../../formats/table/types.ts';
import { chooseCertificateColumns, columnsOf, dateIfClear } from '../certificate-rows.ts';
import type { CertificateField, CertificateRow } from '../certificate-rows.ts';
import { cellText } from '../row-cells.ts';

export interface Identity {
  readonly reference: string;
  /** The row has a date that cannot be read. */
  readonly isUndated: boolean;
}

const FIRST_ROW_NUMBER = /^[01]$/;

/**
 * Gives the function that names each row of one file, in order. Certificate numbers start again
 * each year and in each office, so it takes an id and a day to name a death.
 */
export function createIdentifier(
  batchId: string,
  fileChoice: ColumnChoice<CertificateField> | undefined,
): (row: CertificateRow) => Identity {
  const copies = new Map<string, number>();
  let idsCountRows: boolean | undefined;

  return ({ id, line, date, text, cells }) => {
    idsCountRows ??= FIRST_ROW_NUMBER.test(id ?? '');
    const choice = fileChoice ?? chooseCertificateColumns(Object.keys(cells), {});
    const dateColumns = columnsOf(choice, 'date');
    const typedDate = dateColumns.map((column) => cellText(cells[column])).join('');
    const day = dayInEitherOrder(date ?? dateIfClear(typedDate, 'mdy'));
    const named = (...parts: unknown[]): Identity => ({
      reference: `Certificate/${digest(JSON.stringify(parts))}`,
      isUndated: typedDate !== '' && !date,
    });

    if (id !== undefined) {
      return day && !idsCountRows ? named(id, day) : named(id, day ?? typedDate, text);
    }
    if (!day) return named(batchId, line);
    // Equal rows in one file are two deaths, so the second matches only another file's second.
    const others = Object.keys(cells).filter((column) => !dateColumns.includes(column));
    const row = digest(JSON.stringify([day, others.map((column) => cellText(cells[column]))]));
    copies.set(row, (copies.get(row) ?? 0) + 1);
    return named(row, copies.get(row));
  };
}

/** So that choosing another order of day and month makes no second death. */
function dayInEitherOrder(date: string | undefined): string | undefined {
  const [year, month, day] = date?.split('-') ?? [];
  return month && day && [year, ...[month, day].sort()].join('-');
}

export function digest(content: Buffer | string): string {
  return hash('sha256', content, 'hex').slice(0, 24);
}
