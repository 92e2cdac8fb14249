import { toFinding, type Finding } from '../../finding.ts';
import type { ProstateFindings, StageFinding } from '../findings.ts';
import type { Nodes } from '../nodes/index.ts';
import type { Passage, Report } from '../report/report.ts';
import { resultsAbout } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { announcesCorrection, disagreement, mostAuthoritative, preferring } from '../settle.ts';
import type { Spread } from '../spread.ts';
import { findCodes, type Axis, type Code } from './codes.ts';
import { deriveT, doubtAboutN, doubtAboutT } from './derive.ts';

/** "T3" and "T3a" agree. */
function agree(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

/** Three or more categories in rising order, close together, are a printed legend. */
function withoutLegend(codes: readonly Code[]): readonly Code[] {
  const legend = new Set<Code>();
  let run: Code[] = [];
  for (const code of codes) {
    const last = run.at(-1);
    const rises =
      last &&
      code.start - last.end < 200 &&
      (code.value > last.value || (last.value.endsWith('X') && code.value !== last.value));
    if (rises) run.push(code);
    else run = [code];
    if (run.length >= 3) run.forEach((entry) => legend.add(entry));
  }
  return legend.size > 0 ? codes.filter((code) => !legend.has(code)) : codes;
}

function statedCategory(
  report: Report,
  all: readonly Code[],
  axis: Axis,
  derived?: Finding<string>,
): StageFinding | undefined {
  const codes = withoutLegend(all.filter((code) => code.axis === axis));
  const rivals = mostAuthoritative(codes);
  const likeliest = preferring(
    preferring(rivals, ({ value }) => agree(value, derived?.value ?? '')),
    ({ isMarked }) => isMarked,
  );
  const [leader] = likeliest;
  if (!leader) return undefined;
  const code =
    rivals.find(({ value }) => value.length > leader.value.length && agree(value, leader.value)) ??
    leader;
  const differs = ({ value }: Code): boolean => !agree(value, code.value);
  const earlier = codes.find(
    (other) => other.passage.revision < code.passage.revision && differs(other),
  );
  const rival =
    rivals.find(differs) ??
    (earlier && !announcesCorrection(report.text, report.passages) ? earlier : undefined);
  const alike = rivals.filter(({ value }) => value === code.value);
  const prefix = alike.find((one) => one.prefix)?.prefix;
  const suffix = alike.find((one) => one.suffix)?.suffix;
  const finding: StageFinding = {
    ...toFinding(code.value, 'stated', [{ start: code.start, end: code.end }]),
    ...(prefix && { prefix }),
    ...(suffix && { suffix }),
  };
  return withDoubts(finding, [
    rival && disagreement(code, `p${code.value}`, rival, `p${rival.value}`),
  ]);
}

const EDITION =
  /\b([5-9])(?:th)?[ .]{0,2}ed(?:ition|\b)|\b(?:AJCC|UICC|p?TNM)[ ,(-]{0,3}(?:v|version |edition )?([5-9])(?:th|e)?\b|\b(sixth|seventh|eighth|ninth) ed/i;
const ORDINALS = ['sixth', 'seventh', 'eighth', 'ninth'];
const STAGE_GROUP =
  /stage(?: group(?:ing)?)?(?: \([^)\n]{0,24}\))?[ :]{1,8}(IV[AB]?|I{2,3}[ABC]?|I)\b(?!['/])/i;

function findIn<Value>(
  text: string,
  passages: readonly Passage[],
  pattern: RegExp,
  toValue: (match: RegExpExecArray) => Value,
): Finding<Value> | undefined {
  for (const { start, end } of passages) {
    // "Ed." ends a statement early.
    const match = pattern.exec(text.slice(start, end + 4));
    if (!match) continue;
    const from = start + match.index;
    return toFinding(toValue(match), 'stated', [{ start: from, end: from + match[0].length }]);
  }
  return undefined;
}

function editionOf([, before, after, word = '']: RegExpExecArray): number {
  return Number(before ?? after ?? 6 + ORDINALS.indexOf(word.toLowerCase()));
}

export function readStage(report: Report, spread: Spread, nodes: Nodes): ProstateFindings {
  const codes = findCodes(report);
  const derivedT = deriveT(spread);
  const statedT = statedCategory(report, codes, 'T', derivedT);
  const statedN = statedCategory(report, codes, 'N', nodes.category);
  const staging = resultsAbout(report, 'stage').filter(({ isOtherOrgan }) => !isOtherOrgan);
  return {
    pT: statedT ? withDoubts(statedT, [doubtAboutT(statedT.value, spread)]) : derivedT,
    pN: statedN ? withDoubts(statedN, [doubtAboutN(statedN.value, nodes)]) : nodes.category,
    pM: statedCategory(report, codes, 'M'),
    stageGroup: findIn(report.text, staging, STAGE_GROUP, ([, group = '']) => group.toUpperCase()),
    ajccEdition: findIn(report.text, staging, EDITION, editionOf),
  };
}
