// Signs that the counts which were added up hold some nodes twice.
import { Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { isOfEarlierText } from '../report/revisions.ts';
import { announcesCorrection, highest, revisionOf } from '../settle.ts';
import type { NodeStatement } from './node-statement.ts';
import { partOf } from './parts.ts';

/** An addendum on further nodes adds to the count. One that corrects, or a checklist, may not. */
function mayCountAgain(
  report: Report,
  added: readonly NodeStatement[],
  all: readonly NodeStatement[],
): boolean {
  const passages = added.map(({ passage }) => passage);
  if (added.some(({ isField }) => isField) || announcesCorrection(report.text, passages))
    return true;
  const named = all
    .filter((statement) => !added.includes(statement))
    .reduce((places, { passage }) => places | partOf(report, passage).places, 0);
  return passages.some(
    (passage) => !(passage.words & Word.final || partOf(report, passage).places & ~named),
  );
}

const GIVEN_TWICE = 'The diagnosis is given twice, so some nodes may be counted twice.';
const LISTED_LABEL = /^\W{0,8}\w{1,2}[.)].{8,}/;

/** Two parts have one letter and one label, as when a diagnosis is printed with its earlier text. */
function repeatsLabel({ text, passages }: Report, parts: readonly NodeStatement[]): boolean {
  const colons = new Set<number>();
  for (const { passage } of parts) {
    const label = passage.label ?? passages[passage.index - 1]?.label;
    if (label) colons.add(label.colon.start);
  }
  const labels = [...colons].map((end) => text.slice(text.lastIndexOf('\n', end) + 1, end));
  return labels.some((label, index) => labels.indexOf(label) < index && LISTED_LABEL.test(label));
}

/** "The one positive node shows extension", after the part that counted it. */
function mayRetellPositive(parts: readonly NodeStatement[]): boolean {
  const positive = parts.filter((part) => part.positive);
  return (
    positive.length > 1 && positive.some(({ examined, passage }) => !examined && !passage.label)
  );
}

/** `counts` are all fields, or all parts. */
export function doubtAboutRepeats(
  report: Report,
  counts: readonly NodeStatement[],
): string | undefined {
  if (counts.length < 2) return undefined;
  const latest = highest(counts, revisionOf);
  if (latest.length < counts.length && mayCountAgain(report, latest, counts))
    return 'An addendum counts nodes too, so some may be counted twice.';
  if (counts[0]?.isField) return undefined;
  const end = (counts[counts.length - 1] as NodeStatement).passage.index;
  const first = (counts[0] as NodeStatement).passage;
  for (let index = first.index + 1; index < end; index++) {
    const line = report.passages[index] as Passage;
    const { heading, revision } = line;
    const isAgain =
      heading === 'diagnosis' ? revision === first.revision : isOfEarlierText(report.text, line);
    if (isAgain) return GIVEN_TWICE;
  }
  if (repeatsLabel(report, counts)) return GIVEN_TWICE;
  if (mayRetellPositive(counts)) return 'A positive node may be counted twice.';
  // A count with no result may be the gross description's.
  if (counts.some(({ status }) => status) && counts.some(({ status }) => !status))
    return 'Some nodes are counted with no result, so they may be counted twice.';
  return undefined;
}
