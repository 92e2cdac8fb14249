import { extractFindings } from '../../../src/extract/index.ts';

export const PROSTATECTOMY =
  'DIAGNOSIS:\nProstate, radical prostatectomy: Acinar adenocarcinoma.\n';
export const BIOPSY = 'DIAGNOSIS:\nProstate, needle biopsies:\n';

/** Each finding's value alone. */
export function valuesIn(text: string): Record<string, unknown> {
  const findings = Object.entries(extractFindings({ text }, {}));
  return Object.fromEntries(findings.map(([key, { value }]) => [key, value]));
}

/** The findings of a prostatectomy report that goes on with these words. */
export function afterHeader(words: string) {
  return extractFindings({ text: PROSTATECTOMY + words }, {});
}
