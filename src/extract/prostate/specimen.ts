import { toFinding, type Finding, type Span } from '../finding.ts';
import type { Specimen } from './findings.ts';
import { first, has, hasAny, hasRole, holdsAt, type Cue, type Kind } from './report/cues.ts';
import { quote, type Passage, type Report } from './report/report.ts';
import { isAboutAnotherTime } from './report/time.ts';
import { isPartLabel } from './report/sections.ts';
import { highest } from './settle.ts';
import { bears, SIGN } from './report/signs.ts';

interface Naming {
  readonly specimen: Specimen;
  readonly passage: Passage;
  readonly cue: Cue;
  /** 2 in a label or a "Procedure" field, 1 in passing, 0 in a comment. */
  readonly weight: number;
}

const SPECIMEN_OF: Partial<Record<Kind, Specimen>> = {
  prostatectomy: 'prostatectomy',
  cystoprostatectomy: 'prostatectomy',
  turp: 'turp',
  resection: 'turp',
  biopsy: 'biopsy',
};
/** Margins are biopsied at a prostatectomy, so the larger operation names the case. */
const SIZE: Record<Specimen, number> = { biopsy: 0, turp: 1, prostatectomy: 2 };
const NOT_THE_GLAND: readonly Kind[] = ['metastasis', 'margin', 'node'];
const AFTER_THE_OPERATION = /(?<=\b(?:post|after|following)[ -](?:an? |his )?(?:radical )?)/iy;
const QUALIFIER_REACH = 48;

/** A simple or transurethral prostatectomy leaves the outer gland behind. */
function specimenOf(cue: Cue, cues: readonly Cue[]): Specimen | undefined {
  const isQualifier = ({ kind, start }: Cue): boolean =>
    (kind === 'simple' || kind === 'resection') && Math.abs(start - cue.start) < QUALIFIER_REACH;
  return cue.kind === 'prostatectomy' && cues.some(isQualifier) ? 'turp' : SPECIMEN_OF[cue.kind];
}

/** "Biopsy" and "transurethral" are said of any organ, and "bone, biopsy: prostatic carcinoma" is of bone. */
function isOfProstate({ cues, label }: Passage, isGraded: boolean): boolean {
  const subject = label?.length ? label : cues;
  if (hasAny(subject, NOT_THE_GLAND)) return false;
  if (has(subject, 'prostate')) return true;
  return isGraded && !has(subject, 'otherOrgan') && !has(subject, 'bladderNeck');
}

function isThisSpecimen(text: string, passage: Passage, cue: Cue): boolean {
  const { label } = passage;
  if (holdsAt(AFTER_THE_OPERATION, text, cue.start)) return false;
  // "Outside slides, prostate, biopsy:" is the specimen in hand.
  const isUnderReview = label?.includes(cue) && has(label, 'prostate') && !has(label, 'planned');
  return isUnderReview || !isAboutAnotherTime(passage, cue.start);
}

function weightOf(text: string, passage: Passage): number {
  if (passage.section === 'comment') return 0;
  const isTitle =
    passage.index === 0 && has(passage.cues, 'prostate') && !has(passage.cues, 'tumour');
  return isTitle || passage.heading === 'specimenHeading' || isPartLabel(text, passage) ? 2 : 1;
}

function findNamings({ text, passages }: Report, isGraded: boolean): Naming[] {
  const namings: Naming[] = [];
  for (const passage of passages) {
    const { section, cues } = passage;
    if (!bears(passage, SIGN.operation) || section === 'history' || section === 'legend') continue;
    for (const cue of cues.filter(({ role }) => role === 'operation')) {
      const specimen = specimenOf(cue, cues);
      const needsOrgan = cue.kind === 'biopsy' || cue.kind === 'resection';
      if (!specimen || !isThisSpecimen(text, passage, cue)) continue;
      if (needsOrgan && !isOfProstate(passage, isGraded)) continue;
      namings.push({ specimen, passage, cue, weight: weightOf(text, passage) });
    }
  }
  return namings;
}

/** Only a whole gland has vesicles, margins and a pathologic stage. Each sign is one passage. */
function signsOfWholeGland({ text, about }: Report): Map<Kind, Span> {
  const signs = new Map<Kind, Span>();
  for (const passage of [...about.spread, ...about.margin, ...about.stage]) {
    if (passage.isOtherOrgan || (!hasRole(passage.cues, 'topic') && !has(passage.cues, 'tCode')))
      continue;
    for (const kind of ['vesicle', 'extension', 'confined', 'margin', 'tCode'] as const) {
      const cue = signs.has(kind) ? undefined : first(passage.cues, kind);
      if (cue && (kind !== 'tCode' || holdsAt(WHOLE_GLAND_STAGE, text, cue.start)))
        signs.set(kind, quote(text, passage, cue.start));
    }
  }
  return signs;
}

const WHOLE_GLAND_STAGE = /y?p? ?T ?[2-4]/iy;

function impliedProstatectomy(
  report: Report,
  isGraded: boolean,
  fewestSigns: number,
): Finding<Specimen> | undefined {
  const signs = signsOfWholeGland(report);
  // Beside another organ's cancer, a stage and a margin may be that organ's.
  const isAlone = !report.hasOtherOrgan;
  const isProstate =
    (isGraded && (isAlone || report.about.grade.some(({ cues }) => has(cues, 'plus')))) ||
    (signs.has('vesicle') &&
      report.results.some(({ cues, isOtherOrgan }) => !isOtherOrgan && has(cues, 'prostate')));
  const isResected =
    signs.has('margin') ||
    signs.has('tCode') ||
    signs.has('confined') ||
    (signs.has('vesicle') && report.about.nodes.length > 0);
  if (!isProstate || !isResected || signs.size < fewestSigns) return undefined;
  return toFinding(
    'prostatectomy',
    'derived',
    [...new Map([...signs.values()].map((span) => [span.start, span])).values()].slice(0, 2),
  );
}

function quoteNaming(text: string, { passage, cue }: Naming): Span {
  const colon = passage.cues.find(({ kind, start }) => kind === 'colon' && start > cue.start);
  const end = colon?.start ?? passage.end;
  const isShort = end - passage.start <= 2 * QUALIFIER_REACH;
  const wordEnd = cue.end + text.slice(cue.end, cue.end + 8).search(/[^a-z]|$/i);
  return isShort
    ? quote(text, { start: passage.start, end }, cue.start)
    : { start: cue.start, end: wordEnd };
}

/** `isGraded`: the report gives a Gleason grade of its own, so its tissue is prostate. */
export function readSpecimen(report: Report, isGraded: boolean): Finding<Specimen> | undefined {
  const namings = highest(findNamings(report, isGraded), ({ weight }) => weight);
  const [naming] = highest(namings, ({ specimen }) => SIZE[specimen]);
  if (!naming) return impliedProstatectomy(report, isGraded, 1);
  const stated = toFinding(naming.specimen, 'stated', [quoteNaming(report.text, naming)]);
  const isFirm = naming.weight > (naming.specimen === 'prostatectomy' ? 0 : 1);
  if (isFirm && naming.specimen !== 'biopsy') return stated;
  // Margins sent as biopsies can be all that a prostatectomy's labels name.
  return impliedProstatectomy(report, isGraded, isFirm ? 4 : 2) ?? stated;
}
