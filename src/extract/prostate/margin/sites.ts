// Where on the gland a margin is.
import { linesUnder } from '../claims/answers.ts';
import type { Claim } from '../claims/index.ts';
import { first, has, hasRole, type Cue, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';

type Region = 'apex' | 'base' | 'surface' | 'vas';

const REGION_OF: ReadonlyMap<Kind, Region> = new Map([
  ['apex', 'apex'],
  ['base', 'base'],
  ['bladderNeck', 'base'],
  ['surface', 'surface'],
  ['vas', 'vas'],
  ['vesicle', 'vas'],
]);
const NAME_OF: Partial<Record<string, string>> = {
  apical: 'apex',
  inferior: 'apex',
  basal: 'base',
  both: 'bilateral',
  urethra: 'urethral',
  vas: 'vas deferens',
  vasa: 'vas deferens',
  deferen: 'vas deferens',
  vesicle: 'seminal vesicle',
  sv: 'seminal vesicle',
};
const WITHIN_ONE_NAME = /^\w{0,4}[\s-]{0,3}$/;
const SIDE_ALONE = /^(?:left|right|bilateral| )+$/;

export function isSite({ kind }: Cue): boolean {
  return REGION_OF.has(kind);
}

function sidesOf(text: string, cues: readonly Cue[]): string[] {
  const initials = cues
    .filter(({ kind }) => kind === 'side')
    .map(({ start }) => text.charAt(start).toLowerCase());
  return initials.includes('b') ? ['l', 'r'] : initials;
}

function regionsOf(cues: readonly Cue[]): Region[] {
  return cues.flatMap(({ kind }) => REGION_OF.get(kind) ?? []);
}

/** Whether tissue taken at `further` lies over every site that `involved` names. */
export function covers(text: string, further: readonly Cue[], involved: readonly Cue[]): boolean {
  const takenSides = sidesOf(text, further);
  const missesSide = sidesOf(text, involved).some((side) => !takenSides.includes(side));
  if (takenSides.length > 0 && missesSide) return false;
  const taken = regionsOf(further);
  const regions = regionsOf(involved);
  const isTaken = (region: Region): boolean => taken.includes(region);
  // "Anterior apex" is one site, which tissue from the apex covers.
  const isOneSite = !has(involved, 'and') && !has(involved, 'comma');
  const ends = regions.filter((region) => region !== 'surface');
  return (isOneSite && ends.length > 0 ? ends : regions).every(isTaken);
}

/** The claim's own cues and those that follow, up to where the passage turns to something else. */
export function involvedCues({ passage, cues }: Claim): readonly Cue[] {
  const isOwn = (cue: Cue): boolean => cues.includes(cue);
  const own = passage.cues.slice(
    passage.cues.findIndex(isOwn),
    passage.cues.findLastIndex(isOwn) + 1,
  );
  const lastClear = own.findLastIndex(({ kind }) => kind === 'clear' || kind === 'negation');
  const involved = own.findIndex(({ kind }) => kind === 'involved');
  const following = passage.cues.slice(passage.cues.indexOf(own.at(-1) as Cue) + 1);
  const turn = following.findIndex(
    ({ role, kind }) => role === 'verdict' || kind === 'but' || kind === 'rest',
  );
  const nextClause =
    turn < 0
      ? following.length
      : following.slice(0, turn + 1).findLastIndex(({ role }) => role === 'joiner');
  const rest = following.slice(0, Math.max(0, nextClause));
  // In "apex negative, base positive" the site is after the clear one; otherwise it is before.
  if (lastClear < 0 || involved > lastClear) return [...own.slice(lastClear + 1), ...rest];
  return own.slice(
    0,
    Math.max(
      0,
      own.findLastIndex(({ role }, index) => role === 'joiner' && index < lastClear),
    ),
  );
}

/** Neighbouring words make one name: "left posterior apex". */
function namesIn(text: string, cues: readonly Cue[]): string[] {
  const names: string[][] = [];
  let previous: Cue | undefined;
  for (const cue of cues.filter((one) => isSite(one) || one.kind === 'side')) {
    const written = text.slice(cue.start, cue.end).toLowerCase().replace(/\s+/g, ' ');
    const word = NAME_OF[written] ?? written;
    const gap = text.slice(previous?.end ?? cue.start, cue.start);
    const joinsSides =
      previous?.kind === 'side' &&
      cue.kind === 'side' &&
      SIDE_ALONE.test(names.at(-1)?.join(' ') ?? '');
    if (joinsSides) names.splice(-1, 1, ['bilateral']);
    else if (previous && WITHIN_ONE_NAME.test(gap)) names.at(-1)?.push(word);
    else names.push([word]);
    previous = cue;
  }
  return names
    .map((words) => [...new Set(words)].join(' '))
    .filter((name) => !SIDE_ALONE.test(name));
}

/** "Site: right posterior", on a line below "Margins: involved". */
function siteLines(report: Report, { passage }: Claim): Passage[] {
  const margin = first(passage.cues, 'margin');
  const lines = margin ? linesUnder(report, passage, margin) : [];
  return lines.filter(
    ({ label, cues }) => label && has(label, 'detail') && !hasRole(cues, 'verdict'),
  );
}

export interface MarginSite {
  readonly name: string;
  readonly passage: Passage;
}

function sitesOf(report: Report, claim: Claim): MarginSite[] {
  const sitesIn = (passage: Passage, cues: readonly Cue[]): MarginSite[] =>
    namesIn(report.text, cues).map((name) => ({ name, passage }));
  // "A positive margin and vesicle invasion" does not put the margin at the vesicle.
  const cues = involvedCues(claim).filter(
    (cue, index, all) => cue.kind !== 'vesicle' || all[index + 1]?.kind === 'margin',
  );
  const own = sitesIn(claim.passage, cues);
  return own.length > 0
    ? own
    : siteLines(report, claim).flatMap((line) => sitesIn(line, line.cues));
}

/** More than a gland has; it bounds the comparison of names. */
const MOST_SITES = 24;

/** Each site once, by its fullest name: "left apex" stands for "apex" too. */
export function findSites(report: Report, claims: readonly Claim[]): MarginSite[] {
  const sites = claims
    .slice(0, MOST_SITES)
    .flatMap((claim) => sitesOf(report, claim))
    .slice(0, MOST_SITES);
  return sites.filter(
    ({ name }, index) =>
      !sites.some((other, at) =>
        other.name === name ? at < index : other.name.endsWith(` ${name}`),
      ),
  );
}
