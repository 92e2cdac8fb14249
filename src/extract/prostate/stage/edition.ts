// The AJCC edition and the stage group, where a report states them.
import { toFinding, type Finding } from '../../finding.ts';
import { Term } from '../report/kinds.ts';
import type { Report } from '../report/report.ts';

const ORDINALS = ['sixth', 'seventh', 'eighth', 'ninth'];
const EDITION = new RegExp(
  [
    String.raw`\b([5-9])(?:th)?[ .]{0,2}ed(?:ition|\b)`,
    String.raw`\b(?:AJCC|UICC|p?TNM)[ ,(-]{0,3}(?:v|version |edition )?([5-9])(?:th|e)?\b`,
    String.raw`\b(${ORDINALS.join('|')}) ed`,
  ].join('|'),
  'i',
);
const STAGE_GROUP =
  /stage(?: group(?:ing)?)?(?: \([^)\n]{0,24}\))?[ :]{1,8}(IV[AB]?|I{2,3}[ABC]?|I)\b(?!['/])/i;
/** The dot of "7th. ed." ends a statement early. */
const OVERRUN = 4;

function findInStaging<Value>(
  { text, about }: Report,
  pattern: RegExp,
  toValue: (match: RegExpExecArray) => Value,
): Finding<Value> | undefined {
  for (const { terms, start, end, isOtherOrgan } of about.stage) {
    const match =
      terms & Term.stage && !isOtherOrgan && pattern.exec(text.slice(start, end + OVERRUN));
    if (!match) continue;
    const from = start + match.index;
    return toFinding(toValue(match), 'stated', [{ start: from, end: from + match[0].length }]);
  }
  return undefined;
}

export function readEdition(report: Report): Finding<number> | undefined {
  return findInStaging(report, EDITION, ({ 1: before, 2: after, 3: word = '' }) =>
    Number(before ?? after ?? 6 + ORDINALS.indexOf(word.toLowerCase())),
  );
}

export function readStageGroup(report: Report): Finding<string> | undefined {
  return findInStaging(report, STAGE_GROUP, ({ 1: group = '' }) => group.toUpperCase());
}
