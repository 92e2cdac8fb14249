import { toFinding, type Finding } from '../../finding.ts';
import type { ProstateFindings, StageFinding } from '../findings.ts';
import type { Nodes } from '../nodes/index.ts';
import type { Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { withDoubt } from '../review.ts';
import { announcesCorrection, disagreement, mostAuthoritative, preferring } from '../settle.ts';
import type { Spread } from '../spread/index.ts';
import { findCodes, type Axis, type Code } from './codes.ts';
import { checkT, deriveT, doubtAboutN } from './derive.ts';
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

type Codes = Record<Axis, readonly Code[]>;

function byAxis(codes: readonly Code[]): Codes {
  const sorted: Record<Axis, Code[]> = { T: [], N: [], M: [] };
  for (const code of codes) sorted[code.axis].push(code);
  return sorted;
}

/** Three or more categories of one axis in rising order, close together, are a printed legend. */
function legendAmong(codes: readonly Code[]): Passage[] {
  const legend: Passage[] = [];
  let run = 1;
  for (let index = 1; index < codes.length; index++) {
    run = follows(codes[index] as Code, codes[index - 1] as Code) ? run + 1 : 1;
    if (run < FEWEST_LEGEND_ENTRIES) continue;
    const entries = codes.slice(index + 1 - FEWEST_LEGEND_ENTRIES, index + 1);
    legend.push(...entries.map(({ passage }) => passage));
  }
  return legend;
}

function withoutLegends(all: readonly Code[]): Codes {
  const codes = byAxis(all);
  const { T, N, M } = codes;
  if (Math.max(T.length, N.length, M.length) < FEWEST_LEGEND_ENTRIES) return codes;
  const legend = new Set([T, N, M].flatMap(legendAmong));
  return byAxis(all.filter(({ passage }) => !legend.has(passage)));
}

/** Of codes that differ, the one that the findings bear out; of those that agree, the fullest. */
function chooseCode(rivals: readonly Code[], derived: Finding<string> | undefined): Code {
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

function toStage(
  { value, start, end }: Code,
  prefix: Code['prefix'],
  suffix: Code['suffix'],
): StageFinding {
  const finding = toFinding(value, 'stated', [{ start, end }]);
  return prefix || suffix
    ? { ...finding, ...(prefix && { prefix }), ...(suffix && { suffix }) }
    : finding;
}

function statedCategory(
  report: Report,
  codes: readonly Code[],
  derived: Finding<string> | undefined,
): StageFinding | undefined {
  if (codes.length === 0) return undefined;
  const opener = codes[0] as Code;
  if (codes.length === 1) return toStage(opener, opener.prefix, opener.suffix);
  const rivals = mostAuthoritative(codes);
  const code = chooseCode(rivals, derived);
  const alike = rivals.filter(({ value }) => value === code.value);
  const prefix = alike.find((one) => one.prefix)?.prefix;
  const suffix = alike.find((one) => one.suffix)?.suffix;
  return withDoubt(toStage(code, prefix, suffix), conflictWith(report, code, rivals, codes));
}

export interface Staging {
  readonly stage: ProstateFindings;
  /** Flagged where the stage contradicts it. */
  readonly spread: Spread;
}

/** `hasCancer`: a gland in which none is found is not staged from the lack of extension. */
export function readStage(
  report: Report,
  spread: Spread,
  nodes: Nodes,
  hasCancer: boolean,
): Staging {
  const codes = withoutLegends(findCodes(report));
  const derivedT = hasCancer && codes.T.length !== 1 ? deriveT(spread) : undefined;
  const statedT = statedCategory(report, codes.T, derivedT);
  const statedN = statedCategory(report, codes.N, nodes.category);
  const checked = statedT && checkT(statedT, spread);
  const stage = {
    pT: checked?.pT ?? derivedT,
    pN: statedN ? withDoubt(statedN, doubtAboutN(statedN.value, nodes)) : nodes.category,
    pM: statedCategory(report, codes.M, undefined),
    stageGroup: readStageGroup(report),
    ajccEdition: readEdition(report),
  };
  return { stage, spread: checked?.spread ?? spread };
}
