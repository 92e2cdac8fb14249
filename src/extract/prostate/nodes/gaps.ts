// Signs that the counts which were read are not all that the report gives.
import { holdsAt } from '../../../text/patterns.ts';
import { Hint, Term, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { findRatios, findSomeOf, type Count } from './counts.ts';
import { countAskedBy } from './fields.ts';
import type { NodeStatement } from './node-statement.ts';
import { findNumbers, NUMBER, sumOf } from './numbers.ts';
import { isOnePlace, partOf, SIDES, type Part } from './parts.ts';
import { countBySide } from './sides.ts';

const UNREAD_NUMBER = 'A line on the nodes holds a number that is not accounted for.';
export const UNCOUNTED_POSITIVE = 'The nodes of a positive part could not be counted.';
const UNCOUNTED_PART = 'The nodes of one part could not be counted.';

const DISTRIBUTES =
  /\b(?:each|apiece|(?:per|either) side)\b(?! (?:is |of |measur|neg|free|benign))/i;
/** Sticky: "Left: 4 nodes, right: 5 nodes" is cut before the label that seems to open with "nodes". */
const AFTER_NUMBER = new RegExp(String.raw`(?<=: {0,8}${NUMBER} )(?:lymph )?nodes?,`, 'iy');
const REPEATS = /\b(?:all|of the|these|including|largest|total of) $/i;
const BREAKS_DOWN = /\(|total|in all/i;
const HOLDS_NO_NODES =
  /\b(?:no|without) (?:(?:tumou?r|carcinoma) or |definite |identifiable )?(?:lymph ?|lymphoid )?(?:nodes?|nodal tissue|tissue)\b(?! (?:with|meta|invol|show|contain))/i;
const FAT = /adipose|fat(?:ty)?\b|connective|soft tissue|fibrovascular/i;
const REFERS_ON = /\bsee (?:part|specimen|separate|above|below|synop)/i;
const NO_PART = Hint.nCode | Hint.grossWord | Hint.frozen | Hint.prior | Hint.imaging;
const LONGEST_LEAD = 16;

/** The numbers that went into a statement's counts. */
function numbersUsed(line: string, { positive = 0, examined = 0 }: NodeStatement): number[] {
  const ratios = findRatios(line);
  const tallies = ratios.length > 0 ? ratios : findSomeOf(line);
  const used = tallies.length > 0 ? tallies : [{ positive, examined }];
  // "One of five is positive; the other four are free".
  return used.flatMap((one) => [
    one.positive,
    one.examined,
    one.positive && one.examined - one.positive,
  ]);
}

function holdsSpareNumber(line: string, statement: NodeStatement): boolean {
  const { examined } = statement;
  const numbers = findNumbers(line);
  if (numbers.length < (line.includes('/') ? 1 : 2)) return false;
  const used = numbersUsed(line, statement);
  const unread = numbers.filter(({ count, start }) => {
    const index = used.indexOf(count);
    if (index >= 0) return used.splice(index, 1).length === 0;
    const repeats = REPEATS.test(line.slice(Math.max(0, start - LONGEST_LEAD), start));
    return count > 0 && !(repeats && count <= (examined ?? 0));
  });
  if (unread.length > 1 && sumOf(unread) === examined) return !BREAKS_DOWN.test(line);
  return unread.length > 0;
}

function holdsUnreadNumber(text: string, statement: NodeStatement): boolean {
  const { passage, examined, isField } = statement;
  // A checklist that lost its line breaks runs on into other numbers.
  if (isField && !(passage.terms & Term.side)) return false;
  if (passage.first.start === passage.start && holdsAt(AFTER_NUMBER, text, passage.start))
    return true;
  const line = wordsIn(text, passage);
  const isUnread = DISTRIBUTES.test(line) || holdsSpareNumber(line, statement);
  return isUnread && countBySide(line) !== (examined ?? statement.positive);
}

/** "Fibroadipose tissue, no lymph node", in the line or in the answer below it. */
function holdsNoNodes({ text, passages }: Report, passage: Passage): boolean {
  const hasResult =
    passage.words & Word.anyVerdict || givesResult(passage) || FAT.test(wordsIn(text, passage));
  const end = hasResult ? passage.end : (passages[passage.index + 2]?.start ?? text.length);
  const words = wordsIn(text, { start: passage.start, end });
  if (HOLDS_NO_NODES.test(words) || REFERS_ON.test(words)) return true;
  const fat = words.search(FAT);
  // The label names nodes, but the answer does not.
  return fat >= 0 && /nodes?\b/i.test(words.slice(0, fat)) && !/nodes?\b/i.test(words.slice(fat));
}

/** Unlike a summary or a remark, it speaks of nodes that no count covers. */
function isFurtherPart(
  report: Report,
  passage: Passage,
  hasResult: boolean,
  parts: readonly Part[],
): boolean {
  const { opener, isListed, places } = partOf(report, passage);
  const unnamed = parts.reduce((rest, part) => rest & ~part.places, places);
  // A bare label may only list the specimens.
  if (!hasResult) return (unnamed & SIDES) !== 0 && parts.every((part) => part.places & SIDES);
  if (parts.some((part) => part.opener === opener)) return isOnePlace(unnamed);
  return (
    isListed || unnamed !== 0 || (isOnePlace(places) && (opener !== passage || !!passage.label))
  );
}

function givesResult({ terms, words }: Passage): boolean {
  // "Possible nodes, unremarkable" are the gross description's.
  if (words & Word.doubt && !(terms & Term.anyCancer)) return false;
  return (terms & Term.anyCancer || words & (Word.anyResult | Word.benign)) !== 0;
}

/** The lines on nodes that stand among the counted ones, and give no count themselves. */
function findUncounted(report: Report, counted: readonly NodeStatement[]): Passage[] {
  return report.about.nodes.filter((line) => {
    if (line.terms & (Term.stage | Term.prostatectomy) || line.hints & NO_PART) return false;
    let isAmongThem = false;
    for (const { passage } of counted) {
      const isItsLabel =
        passage.index === line.index + 1 && !(passage.terms & Term.node && givesResult(line));
      if (passage === line || (isItsLabel && !passage.label)) return false;
      isAmongThem ||= passage.section === line.section && passage.revision === line.revision;
    }
    return isAmongThem;
  });
}

function doubtAboutUncounted(
  report: Report,
  statements: readonly NodeStatement[],
  counted: readonly NodeStatement[],
  count: Count,
): string | undefined {
  let parts: Part[] | undefined;
  for (const line of findUncounted(report, counted)) {
    const statement = statements.find(({ passage }) => passage === line);
    // It was counted, and set aside as a repeat.
    if (statement?.[count] !== undefined || statement?.status === 'unsampled') continue;
    if (count === 'positive' && statement?.status !== 'positive') continue;
    const hasResult = statement?.status !== undefined || givesResult(line);
    // "Size of the largest metastasis" is no part, but a part's result may give a size too.
    if ((!statement && line.words & Word.detail) || countAskedBy(report.text, line)) continue;
    parts ??= counted.map(({ passage }) => partOf(report, passage));
    if (isFurtherPart(report, line, hasResult, parts) && !holdsNoNodes(report, line))
      return statement?.status === 'positive' ? UNCOUNTED_POSITIVE : UNCOUNTED_PART;
  }
  return undefined;
}

/** A checklist with a field for each group of nodes, one of which has lost its number. */
function lacksField(
  report: Report,
  statements: readonly NodeStatement[],
  fields: readonly NodeStatement[],
  count: Count,
): boolean {
  const { text, about } = report;
  const blanks = about.nodes.filter(
    (line) =>
      line.words & (Word.count | Word.involved) &&
      !statements.some(({ passage }) => passage === line) &&
      countAskedBy(text, line) === count,
  );
  return (
    blanks.length > 0 &&
    fields.some(({ passage }) => isOnePlace(partOf(report, passage).places)) &&
    blanks.some((line) => isOnePlace(partOf(report, line).places))
  );
}

/** `counted` are the fields, or else the parts, that give `count`; `statements` are all that were read. */
export function doubtAboutGaps(
  report: Report,
  statements: readonly NodeStatement[],
  counted: readonly NodeStatement[],
  count: Count,
): string | undefined {
  if (counted.some((statement) => holdsUnreadNumber(report.text, statement))) return UNREAD_NUMBER;
  if (!counted[0]?.isField) return doubtAboutUncounted(report, statements, counted, count);
  return lacksField(report, statements, counted, count) ? UNCOUNTED_PART : undefined;
}
