// An amendment that diagnoses a part again withdraws what the original said of its nodes.
import { Word } from '../report/kinds.ts';
import type { Report } from '../report/report.ts';
import { isOfEarlierText } from '../report/revisions.ts';
import { highest, revisionOf } from '../settle.ts';
import type { NodeStatement } from './node-statement.ts';
import { partOf } from './parts.ts';

const AMENDS = /amend|correct|revis/i;

function isAmendment({ text, passages }: Report, latest: number): boolean {
  return passages.some(
    ({ heading, revision, start, end }) =>
      heading === 'revision' && revision === latest && AMENDS.test(text.slice(start, end)),
  );
}

export function withoutAmended(
  report: Report,
  statements: readonly NodeStatement[],
): readonly NodeStatement[] {
  const latest = highest(statements, revisionOf);
  if (latest.length === statements.length) return statements;
  if (!isAmendment(report, revisionOf(latest[0] as NodeStatement))) return statements;
  const placesOf = ({ passage }: NodeStatement): number => partOf(report, passage).places;
  const restated = latest.filter(
    ({ examined, isField, passage }) => examined && !isField && !(passage.words & Word.final),
  );
  const earlier = statements.filter((one) => !latest.includes(one) && !one.isField);
  const marksEarlierText = report.passages.some((line) => isOfEarlierText(report.text, line));
  const withdrawn = restated.flatMap((one) => {
    const places = placesOf(one);
    const alike = earlier.filter((other) => placesOf(other) === places);
    // Of two parts from one place, either may be meant.
    if (places === 0 || alike.length !== 1) return [];
    // Another count may be of further nodes, unless the first is marked as the earlier text.
    return marksEarlierText || alike[0]?.examined === one.examined ? alike : [];
  });
  return statements.filter((one) => !withdrawn.includes(one));
}
