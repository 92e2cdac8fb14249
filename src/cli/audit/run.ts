import { pipeline } from 'node:stream/promises';
import { formatCsv } from '../../formats/table/format-csv.ts';
import { readDate, RowError } from '../../pipeline/row-cells.ts';
import { readAudit } from '../../store/audit.ts';
import type { Database } from '../../store/index.ts';
import { UsageError } from '../errors.ts';
import { operator } from '../operator.ts';
import { withGleaner } from '../with-gleaner.ts';
import type { AuditOptions } from './command.ts';

export async function runAudit({ patient, since, format }: AuditOptions): Promise<void> {
  const filter = { patientId: patient, since: readSince(since) };
  async function* lines(db: Database): AsyncGenerator<string> {
    if (format === 'csv') yield formatCsv([['at', 'actor', 'action', 'patient', 'detail']]);
    for await (const { at, actor, action, patient_id, detail } of readAudit(db, filter)) {
      const event = { at, actor, action, patient: patient_id, detail };
      yield format === 'csv' ? formatCsv([Object.values(event)]) : `${JSON.stringify(event)}\n`;
    }
  }
  await withGleaner(async ({ db, audit }) => {
    await audit({ actor: operator(), action: 'read-audit', patientId: filter.patientId });
    await pipeline(lines(db), process.stdout, { end: false });
  });
}

function readSince(typed: string | undefined): string | undefined {
  try {
    return readDate(typed);
  } catch (error) {
    throw error instanceof RowError ? new UsageError(`--since: ${error.message}`) : error;
  }
}
