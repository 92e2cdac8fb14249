// Where on the gland a margin is.
import { linesUnder, labelOf, type Claim } from '../report/claims.ts';
import { first, has, hasRole, type Cue, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';

const REGION_OF: Partial<Record<Kind, string>> = {
  apex: 'apex',
  base: 'base',
  bladderNeck: 'base',
  surface: 'surface',
  vas: 'vas',
  vesicle: 'vas',
};
const NOUN_OF: Partial<Record<string, string>> = {
  apical: 'apex',
  basal: 'base',
  vas: 'vas deferens',
  vasa: 'vas deferens',
  deferen: 'vas deferens',
  'seminal ves': 'seminal vesicle',
  urethra: 'urethral',
};

export function isSite({ kind }: Cue): boolean {
  return kind in REGION_OF;
}

function sidesOf(text: string, cues: readonly Cue[]): Set<string> {
  const sides = cues
    .filter(({ kind }) => kind === 'side')
    .map(({ start }) => text.charAt(start).toLowerCase());
  return new Set(sides.includes('b') ? ['l', 'r'] : sides);
}

/** Whether tissue taken at `further` lies over every site that `involved` names. */
export function covers(text: string, further: readonly Cue[], involved: readonly Cue[]): boolean {
  const [takenSides, involvedSides] = [sidesOf(text, further), sidesOf(text, involved)];
  if (takenSides.size > 0 && [...involvedSides].some((side) => !takenSides.has(side))) return false;
  const regionsOf = (cues: readonly Cue[]): string[] =>
    cues.flatMap(({ kind }) => REGION_OF[kind] ?? []);
  const [taken, regions] = [regionsOf(further), regionsOf(involved)];
  // In "anterior apex", the apex is the region and "anterior" only narrows it.
  const ends = regions.filter((region) => region !== 'surface');
  const isNarrowed = ends.length > 0 && !has(involved, 'and') && !has(involved, 'comma');
  if (
    isNarrowed &&
    taken.includes('surface') &&
    takenSides.size > 0 &&
    taken.every((region) => region === 'surface')
  )
    return regions.includes('surface');
  return (isNarrowed ? ends : regions).every((region) => taken.includes(region));
}

/** Neighbouring words make one name: "left posterior apex". */
function namesIn(text: string, cues: readonly Cue[]): string[] {
  const names: string[][] = [];
  let previousEnd = -Infinity;
  for (const cue of cues) {
    if (!isSite(cue) && cue.kind !== 'side') continue;
    const written = text.slice(cue.start, cue.end).toLowerCase().replace(/\s+/g, ' ');
    const continues =
      /^\w{0,4}\s{0,3}(?:and |& )?$/i.test(text.slice(Math.max(0, previousEnd), cue.start)) &&
      names.length > 0;
    const isNewAfterAnd = /and|&/i.test(text.slice(Math.max(0, previousEnd), cue.start));
    const joinsSides =
      isNewAfterAnd &&
      cue.kind === 'side' &&
      names.at(-1)?.length === 1 &&
      /^(?:left|right)$/.test(names.at(-1)?.[0] ?? '');
    if (joinsSides) names[names.length - 1] = ['bilateral'];
    else if (continues && !isNewAfterAnd) names.at(-1)?.push(NOUN_OF[written] ?? written);
    else names.push([NOUN_OF[written] ?? written]);
    previousEnd = cue.end;
  }
  return names
    .map((words) => [...new Set(words)].join(' '))
    .filter((name) => !/^(?:left|right|both|bilateral)$/.test(name));
}

/** The part of a passage before it turns to the margins that are clear. */
export function involvedCues({ passage, cues }: Claim): readonly Cue[] {
  const own = passage.cues.slice(
    Math.max(
      0,
      passage.cues.findIndex((cue) => cues.includes(cue)),
    ),
  );
  const isClear = ({ kind }: Cue): boolean =>
    kind === 'clear' || kind === 'negation' || kind === 'rest';
  const clear = own.findIndex(isClear);
  if (clear < 0) return own;
  const involved = own.findIndex(({ kind }) => kind === 'involved' || kind === 'present');
  if (involved > clear) return own.slice(clear + 1);
  return own.slice(
    0,
    Math.max(
      0,
      own.findLastIndex(({ role }, index) => role === 'joiner' && index < clear),
    ),
  );
}

/** "Site: right posterior", on a line below "Margins: involved". */
function siteLines(report: Report, { passage }: Claim): Passage[] {
  const margin = first(passage.cues, 'margin');
  const lines = margin ? linesUnder(report, passage, margin) : [];
  return lines.filter((line) => {
    const label = labelOf(line);
    return label !== undefined && has(label, 'detail') && !hasRole(line.cues, 'verdict');
  });
}

export interface MarginSite {
  readonly name: string;
  readonly passage: Passage;
}

export function sitesOf(report: Report, claim: Claim): MarginSite[] {
  const own = namesIn(report.text, involvedCues(claim)).map((name) => ({
    name,
    passage: claim.passage,
  }));
  if (own.length > 0) return own;
  return siteLines(report, claim).flatMap((passage) =>
    namesIn(report.text, passage.cues).map((name) => ({ name, passage })),
  );
}
