// How far the tumour has grown: through the capsule, into a vesicle, the bladder neck or beyond.
import { toFinding, type Finding } from '../finding.ts';
import { linesUnder } from './claims/answers.ts';
import { claimsAt, type Claim } from './claims/index.ts';
import type { Presence } from './findings.ts';
import { first, has, hasRole, type Cue, type Kind } from './report/cues.ts';
import type { Passage, Report } from './report/report.ts';
import { bears, SIGN } from './report/signs.ts';
import { answerOf } from './report/statements.ts';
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

const STRUCTURE_OF: ReadonlyMap<Kind, Structure> = new Map([
  ['extension', 'extension'],
  ['fat', 'extension'],
  ['confined', 'extension'],
  ['vesicle', 'vesicle'],
  ['bladderNeck', 'bladderNeck'],
  ['neighbour', 'neighbour'],
]);
const NAMES: Record<Structure, string> = {
  extension: 'extraprostatic extension',
  vesicle: 'seminal vesicle invasion',
  bladderNeck: 'bladder neck invasion',
  neighbour: 'invasion of a neighbouring organ',
};
const SUBJECTS: readonly Kind[] = [
  'node',
  'metastasis',
  'gleason',
  'margin',
  'vesicle',
  'prostatectomy',
];
const LINES_ABOVE = 3;
const LINES_UNDER_MARGIN = 12;
/** "Not" and "non" stand this close before "organ confined". */
const NEGATION_REACH = 8;

/** A node has a capsule too. */
function isOfNodeCapsule({ text, passages }: Report, { index }: Passage, cue: Cue): boolean {
  if (!/caps/i.test(text.slice(cue.start, cue.end))) return false;
  const isSubject = ({ kind, start }: Cue): boolean => start < cue.start && SUBJECTS.includes(kind);
  const nearby = passages.slice(Math.max(0, index - LINES_ABOVE), index + 1);
  const subject = nearby.findLast(({ cues }) => cues.some(isSubject))?.cues.findLast(isSubject);
  return subject?.kind === 'node' || subject?.kind === 'metastasis';
}

/** "Prostate and seminal vesicles: carcinoma" names the specimen. */
function namesSpecimen(cues: readonly Cue[], index: number): boolean {
  const isOwnLabel =
    cues[index + 1]?.kind === 'colon' &&
    cues[index - 1]?.kind === 'and' &&
    cues[index - 2]?.kind === 'prostate';
  if (isOwnLabel) return true;
  const before = cues.slice(0, index);
  const saysSomething =
    hasRole(before, 'verdict') || hasRole(before, 'noun') || has(before, 'colon');
  return has(before, 'prostate') && !saysSomething;
}

/** "Bladder neck and apical margins" names a margin; "margins and vesicles" does not. */
function namesMargin(before: readonly Cue[], cue: Cue, after: readonly Cue[]): boolean {
  const isVesicle = cue.kind === 'vesicle';
  const next = after.find(({ role }) => role !== 'place' && (isVesicle || role !== 'joiner'));
  if (next?.kind === 'margin' || next?.kind === 'ink') return true;
  return has(before, 'margin') && !(isVesicle && before.at(-1)?.role === 'joiner');
}

/** "Bladder neck: positive" in a list of margins. */
function isListedMargin(report: Report, line: Passage): boolean {
  const above = report.passages.slice(Math.max(0, line.index - LINES_UNDER_MARGIN), line.index);
  return above.some((passage) => {
    const margin = hasRole(passage.cues, 'verdict') ? undefined : first(passage.cues, 'margin');
    return margin !== undefined && linesUnder(report, passage, margin).includes(line);
  });
}

/** "Site of extraprostatic extension" is printed whether or not there is any. */
function asksForDetail({ cues, label }: Passage, cue: Cue): boolean {
  const detail = first(label ?? cues, 'detail');
  if (!detail || detail.start > cue.start) return false;
  return label?.includes(cue) || cue.start - detail.end < NEGATION_REACH;
}

function isAboutSpread(report: Report, passage: Passage, cue: Cue): boolean {
  const { cues } = passage;
  if (asksForDetail(passage, cue)) return false;
  if (cue.kind === 'confined') return !has(cues, 'node');
  if (cue.kind === 'extension') {
    const isInIdentifier = /\d/.test(
      report.text.charAt(cue.start - 1) + report.text.charAt(cue.end),
    );
    return !isInIdentifier && !isOfNodeCapsule(report, passage, cue);
  }
  // A stage's definition lists alternatives: "pT3a: extension or invasion of the bladder neck".
  if (cue.kind !== 'vesicle' && has(cues, 'tCode') && has(cues, 'stage')) return false;
  const index = cues.indexOf(cue);
  if (namesSpecimen(cues, index) || namesMargin(cues.slice(0, index), cue, cues.slice(index + 1)))
    return false;
  return cue.kind !== 'bladderNeck' || !isListedMargin(report, passage);
}

/** "Organ confined" denies extension, unless it is denied itself. */
function asClaimOfExtension(claim: Claim, confined: Cue): Claim {
  const { passage, cues, evidence } = claim;
  const isBareNo = passage.label !== undefined && answerOf(passage).length === 1;
  const isDenied = passage.cues.some(
    ({ kind, start, end }) =>
      kind === 'negation' &&
      (isBareNo || (start < confined.start && confined.start - end <= NEGATION_REACH)),
  );
  return { verdict: isDenied ? 'present' : 'absent', passage, cues, evidence };
}

/** Fat that was sent apart and is benign says nothing of the gland's own edge. */
function isAboutFatInvasion({ verdict, cues }: Claim): boolean {
  return verdict === 'present' ? !has(cues, 'node') : verdict === 'absent' && has(cues, 'invasion');
}

function claimsOfSpread(report: Report, passage: Passage, cue: Cue): Claim[] {
  const claims = claimsAt(report, passage, cue);
  if (cue.kind === 'fat') return claims.filter(isAboutFatInvasion);
  return cue.kind === 'confined' ? claims.map((claim) => asClaimOfExtension(claim, cue)) : claims;
}

/** A flat "no", as against one clear side, one confined nodule or a remark. */
function isFlatDenial({ cues, passage }: Claim): boolean {
  if (hasRole(cues, 'place') || passage.section === 'comment') return false;
  return !has(cues, 'confined') && !has(cues, 'fat');
}

/** One involved side or nodule is enough, but a flat denial beside it is a conflict. */
function settle(structure: Structure, all: readonly Claim[]): Finding<Presence> | undefined {
  if (all.length === 0) return undefined;
  const decided = all.filter(({ verdict }) => verdict !== 'unstated' && verdict !== 'unsampled');
  const claims = highest(decided, ({ passage }) => passage.revision);
  const [present] = highest(
    claims.filter(({ verdict }) => verdict === 'present'),
    authorityOf,
  );
  const absent = claims.filter(({ verdict }) => verdict === 'absent' || verdict === 'benign');
  const denial = absent.find(isFlatDenial);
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
  for (const passage of report.about.spread) {
    const { cues, section, isOtherOrgan } = passage;
    if (isOtherOrgan || section === 'frozen' || bears(passage, SIGN.grossWord)) continue;
    for (const cue of cues) {
      const structure = bears(cue, SIGN.ofSpread) ? STRUCTURE_OF.get(cue.kind) : undefined;
      if (!structure || !isAboutSpread(report, passage, cue)) continue;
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
