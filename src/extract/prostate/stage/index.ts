import { toFinding, type Finding } from '../../finding.ts';
import type { ProstateFindings, StageFinding } from '../findings.ts';
import type { Nodes } from '../nodes/index.ts';
import type { Passage, Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { announcesCorrection, disagreement, mostAuthoritative, preferring } from '../settle.ts';
import type { Spread } from '../spread.ts';
import { findCodes, type Axis, type Code } from './codes.ts';
import { deriveT, doubtAboutN, doubtAboutT } from './derive.ts';
import { readEdition, readStageGroup } from './edition.ts';

const FEWEST_LEGEND_ENTRIES = 3;
const LONGEST_LEGEND_ENTRY = 200;

/** "T3" and "T3a" agree. */
function agree(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

function follows(code: Code, last: Code): boolean {
  const rises = last.value.endsWith('X') ? code.value !== last.value : code.value > last.value;
  return rises && code.start - last.end < LONGEST_LEGEND_ENTRY;
}

/** Three or more categories of one axis in rising order, close together, are a printed legend. */
function withoutLegends(codes: readonly Code[]): readonly Code[] {
  if (codes.length < FEWEST_LEGEND_ENTRIES) return codes;
  const runs: Partial<Record<Axis, Code[]>> = {};
  const legend = new Set<Passage>();
  for (const code of codes) {
    const earlier = runs[code.axis] ?? [];
    const last = earlier.at(-1);
    const run =
      last && follows(code, last) ? [...earlier.slice(-FEWEST_LEGEND_ENTRIES), code] : [code];
    runs[code.axis] = run;
    if (run.length >= FEWEST_LEGEND_ENTRIES) run.forEach(({ passage }) => legend.add(passage));
  }
  return codes.filter(({ passage }) => !legend.has(passage));
}

/** Of codes that differ, the one that the findings bear out; of those that agree, the fullest. */
function chooseCode(
  rivals: readonly Code[],
  derived: Finding<string> | undefined,
): Code | undefined {
  if (rivals.length < 2) return rivals[0];
  const borneOut = preferring(rivals, ({ value }) => agree(value, derived?.value ?? ''));
  const leader = preferring(borneOut, ({ isMarked }) => isMarked)[0] as Code;
  return (
    rivals.find(({ value }) => value !== leader.value && value.startsWith(leader.value)) ?? leader
  );
}

function conflictWith(
  { text, passages }: Report,
  code: Code,
  rivals: readonly Code[],
  all: readonly Code[],
): string | undefined {
  const differs = ({ value }: Code): boolean => !agree(value, code.value);
  const earlier = all.find(
    (other) => other.passage.revision < code.passage.revision && differs(other),
  );
  const rival =
    rivals.find(differs) ?? (earlier && !announcesCorrection(text, passages) ? earlier : undefined);
  return rival && disagreement(code, `p${code.value}`, rival, `p${rival.value}`);
}

function statedCategory(
  report: Report,
  all: readonly Code[],
  axis: Axis,
  derived?: Finding<string>,
): StageFinding | undefined {
  const codes = all.filter((code) => code.axis === axis);
  if (codes.length === 0) return undefined;
  const rivals = mostAuthoritative(codes);
  const code = chooseCode(rivals, derived);
  if (!code) return undefined;
  const alike = rivals.filter(({ value }) => value === code.value);
  const prefix = alike.find((one) => one.prefix)?.prefix;
  const suffix = alike.find((one) => one.suffix)?.suffix;
  let finding: StageFinding = toFinding(code.value, 'stated', [
    { start: code.start, end: code.end },
  ]);
  if (prefix) finding = { ...finding, prefix };
  if (suffix) finding = { ...finding, suffix };
  return withDoubts(finding, [conflictWith(report, code, rivals, codes)]);
}

/** `hasCancer`: a gland in which none is found is not staged from the lack of extension. */
export function readStage(
  report: Report,
  spread: Spread,
  nodes: Nodes,
  hasCancer: boolean,
): ProstateFindings {
  const codes = withoutLegends(findCodes(report));
  const isSettled = codes.filter(({ axis }) => axis === 'T').length === 1;
  const derivedT = hasCancer && !isSettled ? deriveT(spread) : undefined;
  const statedT = statedCategory(report, codes, 'T', derivedT);
  const statedN = statedCategory(report, codes, 'N', nodes.category);
  return {
    pT: statedT ? withDoubts(statedT, [doubtAboutT(statedT.value, spread)]) : derivedT,
    pN: statedN ? withDoubts(statedN, [doubtAboutN(statedN.value, nodes)]) : nodes.category,
    pM: statedCategory(report, codes, 'M'),
    stageGroup: readStageGroup(report),
    ajccEdition: readEdition(report),
  };
}
