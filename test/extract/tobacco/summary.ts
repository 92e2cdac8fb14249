import { extractFindings } from '../../../src/extract/index.ts';

export const NOTE_DATE = '2026-06-15';

const SHORT_NAMES = {
  packYears: 'py',
  packsPerDay: 'ppd',
  yearsSmoked: 'years',
  quitDate: 'quit',
  quitAge: 'quitAge',
};

/** The main findings on one line, such as "former py=30 quit=2014". A flagged value ends in "?". */
export function summary(text) {
  const findings = extractFindings({ text, date: NOTE_DATE }, {});
  const show = ({ value, needsReview }) => `${value}${needsReview ? '?' : ''}`;
  const values = Object.entries(SHORT_NAMES)
    .filter(([key]) => findings[key])
    .map(([key, name]) => `${name}=${show(findings[key])}`);
  return findings.smokingStatus ? [show(findings.smokingStatus), ...values].join(' ') : 'nothing';
}
