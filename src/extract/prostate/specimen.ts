import { toFinding, type Finding } from '../finding.ts';
import type { Specimen } from './findings.ts';
import { labelOf } from './report/claims.ts';
import { first, has, type Cue, type Kind } from './report/cues.ts';
import { isAboutAnotherTime, quote, type Passage, type Report } from './report/report.ts';
import { isPartLabel } from './report/sections.ts';
import { highest } from './settle.ts';

interface Naming {
  readonly specimen: Specimen;
  readonly passage: Passage;
  readonly cue: Cue;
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

/** "Biopsy" and "transurethral" are said of any organ, and "bone, biopsy: prostatic carcinoma" is of bone. */
function isOfProstate(passage: Passage, isGraded: boolean): boolean {
  const subject = labelOf(passage)?.length ? (labelOf(passage) ?? []) : passage.cues;
  if (has(subject, 'metastasis') || has(subject, 'margin') || has(subject, 'node')) return false;
  if (has(subject, 'prostate')) return true;
  return isGraded && !has(subject, 'otherOrgan') && !has(subject, 'bladderNeck');
}

/** A simple or transurethral prostatectomy leaves the outer gland behind. */
function specimenOf(cue: Cue, cues: readonly Cue[]): Specimen | undefined {
  const isPartial =
    cue.kind === 'prostatectomy' &&
    cues.some(
      ({ kind, start }) =>
        (kind === 'simple' || kind === 'resection') && Math.abs(start - cue.start) < 48,
    );
  return isPartial ? 'turp' : SPECIMEN_OF[cue.kind];
}

function namingsIn({ passages }: Report, isGraded: boolean): Naming[] {
  const namings: Naming[] = [];
  for (const passage of passages) {
    const { section, cues } = passage;
    if (section === 'history' || section === 'narrative' || section === 'legend') continue;
    for (const cue of cues) {
      const specimen = cue.role === 'operation' ? specimenOf(cue, cues) : undefined;
      if (!specimen || (isAboutAnotherTime(cues, cue.start) && !isReviewed(cues, specimen)))
        continue;
      const needsOrgan = cue.kind === 'biopsy' || cue.kind === 'resection';
      if (!needsOrgan || isOfProstate(passage, isGraded)) namings.push({ specimen, passage, cue });
    }
  }
  return namings;
}

/** "Outside slides, prostate, biopsy:" is the specimen in hand. */
function isReviewed(cues: readonly Cue[], specimen: Specimen): boolean {
  return (
    specimen !== 'prostatectomy' &&
    has(cues, 'prostate') &&
    has(cues, 'colon') &&
    !has(cues, 'planned')
  );
}

/** A label or a "Procedure" field outranks a mention in passing. */
function weightOf(text: string, { passage }: Naming): number {
  if (passage.section === 'comment') return 0;
  return passage.heading === 'specimenHeading' || isPartLabel(text, passage) ? 2 : 1;
}

/** `isGraded`: the report gives a Gleason grade of its own, so its tissue is prostate. */
export function readSpecimen(report: Report, isGraded: boolean): Finding<Specimen> | undefined {
  const { text } = report;
  const namings = highest(namingsIn(report, isGraded), (naming) => weightOf(text, naming));
  const [naming] = highest(namings, ({ specimen }) => SIZE[specimen]);
  const isFirm = naming && (naming.specimen === 'prostatectomy' || weightOf(text, naming) > 1);
  const implied = isFirm ? undefined : impliedProstatectomy(report, isGraded, naming);
  if (implied || !naming) return implied;
  const { passage, cue, specimen } = naming;
  const colon = passage.cues.find(({ kind, start }) => kind === 'colon' && start > cue.start);
  const label = { start: passage.start, end: Math.min(colon?.start ?? passage.end, cue.end + 60) };
  return toFinding(specimen, 'stated', [quote(text, label, cue.start)]);
}

/** Only a whole gland has vesicles, margins and a pathologic stage. */
function impliedProstatectomy(
  { text, results }: Report,
  isGraded: boolean,
  naming: Naming | undefined,
): Finding<Specimen> | undefined {
  const own = results.filter(({ isOtherOrgan }) => !isOtherOrgan);
  const isProstateCase =
    isGraded ||
    own.some(({ cues }) => has(cues, 'prostate') && has(cues, 'vesicle')) ||
    own.some(
      ({ cues }) =>
        has(cues, 'extension') &&
        /prost/i.test(text.slice(first(cues, 'extension')?.start, first(cues, 'extension')?.end)),
    );
  if (!isProstateCase) return undefined;
  const signs = (['margin', 'tCode', 'vesicle', 'confined', 'extension'] as const).flatMap(
    (kind) => {
      const passage = own.find(({ cues }) => has(cues, kind));
      return passage
        ? [{ kind, span: quote(text, passage, first(passage.cues, kind)?.start) }]
        : [];
    },
  );
  const isResected = signs.some(
    ({ kind }) => kind === 'margin' || kind === 'tCode' || kind === 'confined',
  );
  if (!isResected || (naming && signs.length < 2)) return undefined;
  return toFinding(
    'prostatectomy',
    'derived',
    signs.slice(0, 2).map(({ span }) => span),
  );
}
