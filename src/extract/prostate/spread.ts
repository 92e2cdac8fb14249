// How far the tumour has grown: through the capsule, into a vesicle, the bladder neck or beyond.
import { toFinding, type Finding } from '../finding.ts';
import type { Presence } from './findings.ts';
import { claimsAt, labelOf, linesUnder, type Claim } from './report/claims.ts';
import { first, has, hasRole, type Cue, type Kind } from './report/cues.ts';
import type { Passage, Report } from './report/report.ts';
import { withDoubts } from './review.ts';
import { authorityOf, disagreement, highest } from './settle.ts';

export interface Spread {
  readonly extension: Finding<Presence> | undefined;
  readonly vesicle: Finding<Presence> | undefined;
  readonly bladderNeck: Finding<Presence> | undefined;
  /** The rectum, bladder wall, levator muscle, sphincter or pelvic wall. */
  readonly neighbour: Finding<Presence> | undefined;
}

type Structure = keyof Spread;

const STRUCTURE_OF: Partial<Record<Kind, Structure>> = {
  extension: 'extension',
  fat: 'extension',
  confined: 'extension',
  vesicle: 'vesicle',
  bladderNeck: 'bladderNeck',
  neighbour: 'neighbour',
};
const NAMES: Record<Structure, string> = {
  extension: 'extraprostatic extension',
  vesicle: 'seminal vesicle invasion',
  bladderNeck: 'bladder neck invasion',
  neighbour: 'invasion of a neighbouring organ',
};

function isRectum(text: string, { kind, start, end }: Cue): boolean {
  return kind === 'otherOrgan' && text.slice(start, end).toLowerCase() === 'rectum';
}

/** A node has a capsule too. */
function isOfNodeCapsule({ text, passages }: Report, passage: Passage, cue: Cue): boolean {
  if (!/caps/i.test(text.slice(cue.start, cue.end))) return false;
  const nearby = passages
    .slice(Math.max(0, passage.index - 3), passage.index + 1)
    .flatMap(({ cues }) => cues);
  const subject = nearby.findLast(
    ({ kind, start }) =>
      start < cue.start &&
      ['node', 'metastasis', 'gleason', 'margin', 'vesicle', 'prostatectomy'].includes(kind),
  );
  return subject?.kind === 'node' || subject?.kind === 'metastasis';
}

/** "Prostate and seminal vesicles: carcinoma" names the specimen, and "vesicle margin" a margin. */
function isOnlyAName({ cues }: Passage, cue: Cue): boolean {
  const index = cues.indexOf(cue);
  const before = cues.slice(0, index);
  const isSpecimen =
    has(before, 'prostate') &&
    !hasRole(before, 'verdict') &&
    !hasRole(before, 'noun') &&
    !has(before, 'colon');
  const next = cues
    .slice(index + 1)
    .find(({ role }) => role !== 'place' && (cue.kind === 'vesicle' || role !== 'joiner'));
  return (
    isSpecimen ||
    next?.kind === 'margin' ||
    next?.kind === 'ink' ||
    (has(before, 'margin') && (cue.kind !== 'vesicle' || cues[index - 1]?.role !== 'joiner'))
  );
}

function isAboutSpread(report: Report, passage: Passage, cue: Cue): boolean {
  const label = labelOf(passage) ?? passage.cues.slice(0, passage.cues.indexOf(cue));
  const detail = first(label, 'detail');
  // "Site of extraprostatic extension" is printed whether or not there is any.
  if (detail && detail.start < cue.start && (label.includes(cue) || cue.start - detail.end < 8))
    return false;
  if (has(passage.cues, 'grossWord')) return false;
  // "ECE" may be part of an identifier.
  if (cue.kind === 'extension')
    return (
      !/\d/.test(report.text.charAt(cue.start - 1) + report.text.charAt(cue.end)) &&
      !isOfNodeCapsule(report, passage, cue)
    );
  if (cue.kind === 'confined') return !has(passage.cues, 'node');
  // A stage's definition lists alternatives: "pT3a: extension or invasion of the bladder neck".
  if (cue.kind !== 'vesicle' && has(passage.cues, 'tCode') && has(passage.cues, 'stage'))
    return false;
  return !isOnlyAName(passage, cue);
}

function claimsOfSpread(report: Report, passage: Passage, cue: Cue): Claim[] {
  const claims = claimsAt(report, passage, cue);
  if (cue.kind === 'fat')
    return claims.filter(
      ({ verdict, cues }) =>
        (verdict === 'present' && !has(cues, 'node')) ||
        (verdict === 'absent' && has(cues, 'invasion')),
    );
  if (cue.kind !== 'confined') return claims;
  const isDenied = passage.cues.some(
    ({ kind, start, end }) =>
      kind === 'negation' &&
      ((cue.start - end <= 8 && start < cue.start) ||
        (has(passage.cues, 'colon') && passage.cues.length <= 3)),
  );
  return claims.map((claim) => ({ ...claim, verdict: isDenied ? 'present' : 'absent' }));
}

/** One involved side or nodule is enough, but a checklist's flat "no" beside it is a conflict. */
function settle(structure: Structure, all: readonly Claim[]): Finding<Presence> | undefined {
  const decided = all.filter(({ verdict }) => verdict !== 'unstated' && verdict !== 'unsampled');
  const claims = highest(decided, ({ passage }) => passage.revision);
  const [present] = highest(
    claims.filter(({ verdict }) => verdict === 'present'),
    authorityOf,
  );
  const absent = claims.filter(({ verdict }) => verdict === 'absent' || verdict === 'benign');
  const denial = absent.find(
    ({ cues, passage }) =>
      !hasRole(cues, 'place') &&
      !has(cues, 'confined') &&
      !has(cues, 'fat') &&
      passage.section !== 'comment',
  );
  const conflict =
    present && denial && disagreement(present, NAMES[structure], denial, 'its absence');
  if (present && (!denial || authorityOf(present) >= authorityOf(denial))) {
    return withDoubts(toFinding<Presence>('present', 'stated', present.evidence), [conflict]);
  }
  const shown = denial ?? absent[0];
  const isDoubted = claims.some(({ verdict }) => verdict === 'doubtful');
  const doubt = isDoubted ? `The report is in doubt about ${NAMES[structure]}.` : undefined;
  return (
    shown && withDoubts(toFinding<Presence>('absent', 'stated', shown.evidence), [conflict, doubt])
  );
}

export function readSpread(report: Report): Spread {
  const claims: Record<Structure, Claim[]> = {
    extension: [],
    vesicle: [],
    bladderNeck: [],
    neighbour: [],
  };
  let marginLines: readonly Passage[] = [];
  for (const passage of report.results) {
    if (passage.isOtherOrgan || passage.section === 'frozen') continue;
    const isMarginSite = marginLines.includes(passage);
    for (const cue of passage.cues) {
      if (cue.role !== 'topic' && cue.kind !== 'otherOrgan') continue;
      if (cue.kind === 'margin' && !isMarginSite && !hasRole(passage.cues, 'verdict'))
        marginLines = linesUnder(report, passage, cue);
      const structure = isRectum(report.text, cue) ? 'neighbour' : STRUCTURE_OF[cue.kind];
      if (
        !structure ||
        (isMarginSite && cue.kind === 'bladderNeck') ||
        !isAboutSpread(report, passage, cue)
      )
        continue;
      claims[structure].push(...claimsOfSpread(report, passage, cue));
    }
  }
  return {
    extension: settle('extension', claims.extension),
    vesicle: settle('vesicle', claims.vesicle),
    bladderNeck: settle('bladderNeck', claims.bladderNeck),
    neighbour: settle('neighbour', claims.neighbour),
  };
}
