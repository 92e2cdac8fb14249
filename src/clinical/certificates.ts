import { compareDates } from './calendar.ts';
import type { ChartDocument, PatientRecord } from './record.ts';

/** A patient dies once, so the latest certificate amends any before it. */
export function latestCertificate({ documents }: PatientRecord): ChartDocument | undefined {
  return documents
    .filter(({ kind, findings }) => kind === 'death-certificate' && findings)
    .sort((a, b) => compareDates(a.date, b.date) || (a.reference < b.reference ? -1 : 1))
    .at(-1);
}
