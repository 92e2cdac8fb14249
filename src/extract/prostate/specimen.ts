import { isLower, LOWER_CASE_BIT } from '../../text/characters.ts';
import { holdsAt } from '../../text/patterns.ts';
import { toFinding, type Finding, type Span } from '../finding.ts';
import type { Specimen } from './findings.ts';
import { firstFrom, firstTerm, seek, type Cue } from './report/cues.ts';
import { Hint, Term, toKinds, Word } from './report/kinds.ts';
import { holding, isInLabel, type Passage } from './report/passage.ts';
import { quote } from './report/quote.ts';
import type { Report } from './report/report.ts';
import { isPartLabel } from './report/sections.ts';
import { isAboutAnotherTime } from './report/time.ts';

interface Naming {
  readonly specimen: Specimen;
  readonly passage: Passage;
  readonly cue: Cue;
  /** 2 in a label or a "Procedure" field, 1 in passing, 0 in a comment. */
  readonly weight: number;
}

const OPERATION = toKinds({ terms: Term.anyOperation });
const COLON = toKinds({ words: Word.colon });
const T_CODE = toKinds({ hints: Hint.tCode });
/** Margins are biopsied at a prostatectomy, so the larger operation names the case. */
const SIZE: Record<Specimen, number> = { biopsy: 0, turp: 1, prostatectomy: 2 };
const NOT_THE_GLAND = Term.metastasis | Term.margin | Term.node;
const AFTER_THE_OPERATION = /(?<=\b(?:post|after|following)[ -](?:an? |his )?(?:radical )?)/iy;
const QUALIFIER_REACH = 48;
const LONGEST_ENDING = 8;

/** A simple or transurethral prostatectomy leaves the outer gland behind. */
function specimenOf(cue: Cue, passage: Passage): Specimen {
  if (cue.terms & Term.biopsy) return 'biopsy';
  if (cue.terms & (Term.turp | Term.resection)) return 'turp';
  if (cue.terms & Term.cystoprostatectomy) return 'prostatectomy';
  const qualifies = ({ terms, words }: Cue | Passage): number =>
    words & Word.simple || terms & Term.resection;
  const isQualified =
    qualifies(passage) &&
    passage.cues.some((one) => qualifies(one) && Math.abs(one.start - cue.start) < QUALIFIER_REACH);
  return isQualified ? 'turp' : 'prostatectomy';
}

/** "Biopsy" and "transurethral" are said of any organ, and "bone, biopsy: prostatic carcinoma" is of bone. */
function isOfProstate(passage: Passage, isGraded: boolean): boolean {
  const { terms } = passage.label?.length ? passage.label : passage;
  if (terms & NOT_THE_GLAND) return false;
  if (terms & Term.prostate) return true;
  return isGraded && !(terms & (Term.otherOrgan | Term.bladderNeck));
}

function isThisSpecimen(text: string, passage: Passage, cue: Cue): boolean {
  const { label } = passage;
  if (holdsAt(AFTER_THE_OPERATION, text, cue.start)) return false;
  if (!isAboutAnotherTime(passage, cue.start)) return true;
  // "Outside slides, prostate, biopsy:" is the specimen in hand.
  if (!label || !(label.terms & Term.prostate) || label.hints & Hint.planned) return false;
  return isInLabel(passage, cue);
}

function weightOf(text: string, passage: Passage): number {
  const { terms, index, heading } = passage;
  if (passage.section === 'comment') return 0;
  const isTitle = index === 0 && terms & Term.prostate && !(terms & Term.tumour);
  return isTitle || heading === 'specimen' || isPartLabel(text, passage) ? 2 : 1;
}

/** The first of the weightiest, and of those the largest. */
function findNaming({ text, passages }: Report, isGraded: boolean): Naming | undefined {
  let best: Naming | undefined;
  for (const passage of holding(passages, OPERATION)) {
    const { section, cues } = passage;
    if (section === 'history' || section === 'legend') continue;
    const weight = weightOf(text, passage);
    if (best && best.weight > weight) continue;
    for (let at = seek(cues, OPERATION, 0); at >= 0; at = seek(cues, OPERATION, at + 1)) {
      const cue = cues[at] as Cue;
      const specimen = specimenOf(cue, passage);
      if (best?.weight === weight && SIZE[best.specimen] >= SIZE[specimen]) continue;
      if (cue.terms & (Term.biopsy | Term.resection) && !isOfProstate(passage, isGraded)) continue;
      if (isThisSpecimen(text, passage, cue)) best = { specimen, passage, cue, weight };
    }
  }
  return best;
}

const WHOLE_GLAND_TERMS = [Term.vesicle, Term.extension, Term.confined, Term.margin];
const ANY_OF_WHOLE_GLAND = WHOLE_GLAND_TERMS.reduce((all, term) => all | term);
const WHOLE_GLAND_STAGE = /y?p? ?T ?[2-4]/iy;

interface Signs {
  terms: Term;
  isStaged: boolean;
  /** One for each term, and one for the stage. */
  readonly quotes: Span[];
}

/** Only a whole gland has vesicles, margins and a pathologic stage. */
function signsOfWholeGland({ text, about }: Report): Signs {
  const signs: Signs = { terms: 0 as Term, isStaged: false, quotes: [] };
  about.spread.concat(about.margin, about.stage).forEach((passage) => {
    if (passage.isOtherOrgan) return;
    const fresh = passage.terms & ANY_OF_WHOLE_GLAND & ~signs.terms;
    signs.terms |= fresh;
    for (const term of fresh ? WHOLE_GLAND_TERMS : []) {
      if (fresh & term) signs.quotes.push(quote(text, passage, firstTerm(passage, term)?.start));
    }
    if (signs.isStaged || !(passage.hints & Hint.tCode)) return;
    const { start } = firstFrom(passage.cues, T_CODE, 0) as Cue;
    signs.isStaged = holdsAt(WHOLE_GLAND_STAGE, text, start);
    if (signs.isStaged) signs.quotes.push(quote(text, passage, start));
  });
  return signs;
}

function impliedProstatectomy(
  report: Report,
  isGraded: boolean,
  fewestSigns: number,
): Finding<Specimen> | undefined {
  const { about, results, hasOtherOrgan } = report;
  const { terms, isStaged, quotes } = signsOfWholeGland(report);
  const isResected =
    isStaged ||
    terms & (Term.margin | Term.confined) ||
    (terms & Term.vesicle && about.nodes.length > 0);
  if (!isResected || quotes.length < fewestSigns) return undefined;
  // Beside another organ's cancer, a stage and a margin may be that organ's.
  const isProstate =
    (isGraded && (!hasOtherOrgan || about.grade.some(({ hints }) => hints & Hint.plus))) ||
    (terms & Term.vesicle && results.some((one) => !one.isOtherOrgan && one.terms & Term.prostate));
  if (!isProstate) return undefined;
  const opener = quotes[0] as Span;
  const other = quotes.find(({ start }) => start !== opener.start);
  return toFinding('prostatectomy', 'derived', other ? [opener, other] : [opener]);
}

function quoteNaming(text: string, { passage, cue }: Naming): Span {
  const end = firstFrom(passage.cues, COLON, cue.end)?.start ?? passage.end;
  if (end - passage.start <= 2 * QUALIFIER_REACH)
    return quote(text, { start: passage.start, end }, cue.start);
  let wordEnd = cue.end;
  while (wordEnd < cue.end + LONGEST_ENDING && isLower(text.charCodeAt(wordEnd) | LOWER_CASE_BIT))
    wordEnd++;
  return { start: cue.start, end: wordEnd };
}

/** `isGraded`: the report gives a Gleason grade of its own, so its tissue is prostate. */
export function readSpecimen(report: Report, isGraded: boolean): Finding<Specimen> | undefined {
  const naming = findNaming(report, isGraded);
  if (!naming) return impliedProstatectomy(report, isGraded, 1);
  const stated = toFinding(naming.specimen, 'stated', [quoteNaming(report.text, naming)]);
  const isFirm = naming.weight > (naming.specimen === 'prostatectomy' ? 0 : 1);
  if (isFirm && naming.specimen !== 'biopsy') return stated;
  // Margins sent as biopsies can be all that a prostatectomy's labels name.
  return impliedProstatectomy(report, isGraded, isFirm ? 4 : 2) ?? stated;
}
