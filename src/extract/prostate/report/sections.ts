// Which section each statement is in. Scans lose headings and blank lines, so a section that
// holds no results also ends where results plainly begin.
import { holdsAt } from '../../../text/patterns.ts';
import { Hint, shareKind, Term, toKinds, Word } from './kinds.ts';
import type { Heading } from './lexicon.ts';
import type { Draft, Passage, Section } from './passage.ts';

/** How sure it is that a heading will mark the results, when the history is over. */
type Outlook = 'diagnosisFollows' | 'noResultHeading' | 'other';

const RESULT_HEADINGS: readonly (Heading | undefined)[] = [
  'diagnosis',
  'summary',
  'synopsis',
  'microscopy',
];
/** Or stands in a text that lost its line breaks. */
const STARTS_LINE = /(?<=\n(?:\w{1,2}\.)?|[^\n]{1000})/y;
const STORY = Hint.prior | Hint.narrative | Hint.planned;
const AFTER_BLANK_LINE = /(?<=\n[ \t\r]{0,80}\n)/y;
/** In statements. A "Diagnosis" further off may be a form's, at the foot of the report. */
const LONGEST_HISTORY = 24;
const LONGEST_BARE_HEADING = 32;

function sectionUnder(heading: Heading): Section {
  switch (heading) {
    case 'summary':
    case 'afterGross':
    case 'revision':
    case 'original':
      return 'diagnosis';
    default:
      return heading;
  }
}

/** "Prostate, radical prostatectomy:", with or without its colon. */
export function isPartLabel(text: string, passage: Passage): boolean {
  if (!(passage.terms & Term.anyOperation)) return false;
  const { cues, label, end } = passage;
  const terms = label ? label.terms : passage.terms;
  if (!(terms & Term.anyOperation) || (label ? label.hints : passage.hints) & STORY) return false;
  if (label) return (terms & Term.prostate) !== 0 || !(terms & Term.biopsy);
  if (terms & Term.tumour || !(terms & Term.prostate) || text[end] === '.') return false;
  return cues.find(({ words }) => !(words & Word.anyJoiner))?.terms === Term.prostate;
}

function isResultField({ first, label, terms }: Passage): boolean {
  if (first.hints & Hint.reportWord) return true;
  return label !== undefined && (first.terms & Term.anyTopic) !== 0 && !(terms & Term.biopsy);
}

/** What only the microscope shows. */
function isMicroscopic({ terms, hints }: Passage): boolean {
  if (terms & (Term.gleason | Term.gradeGroup)) return !(hints & STORY);
  return (hints & Hint.tCode) !== 0 && (terms & Term.stage || hints & Hint.nCode) !== 0;
}

/** Margins and nodes are not known before the operation. */
function isOfResection({ terms, words, hints }: Passage): boolean {
  if (hints & Hint.imaging || terms & Term.biopsy) return false;
  if (terms & Term.margin) return (words & Word.anyResult) !== 0;
  if (!(terms & Term.node)) return false;
  return (words & Word.benign || (words & Word.clear && terms & Term.tumour)) !== 0;
}

function endsHistory(text: string, passage: Passage, outlook: Outlook): boolean {
  const { terms, hints, first, label, start } = passage;
  if (hints & STORY) return false;
  if (outlook === 'diagnosisFollows')
    return (terms & Term.prostatectomy) !== 0 && holdsAt(AFTER_BLANK_LINE, text, start);
  if (holdsAt(AFTER_BLANK_LINE, text, start) || isPartLabel(text, passage)) return true;
  const isFieldOrTitle =
    (label && !(label.terms & Term.biopsy)) || first.terms & Term.prostatectomy;
  const opensResults =
    (outlook === 'noResultHeading' && isFieldOrTitle) ||
    isResultField(passage) ||
    isOfResection(passage);
  return opensResults ? holdsAt(STARTS_LINE, text, start) : false;
}

export const MAY_END_GROSS = toKinds({
  terms: Term.gleason | Term.gradeGroup | Term.metastasis,
  words: Word.anyResult,
  hints: Hint.tCode | Hint.reportWord,
});

export function endsGross(passage: Passage): boolean {
  if (!shareKind(passage, MAY_END_GROSS)) return false;
  const { terms, words, hints, first } = passage;
  if (isMicroscopic(passage)) return true;
  if (hints & Hint.grossWord) return false;
  if (terms & Term.node && terms & Term.metastasis && terms & Term.tumour) return true;
  if (!isResultField(passage)) return false;
  return (first.hints & Hint.reportWord ? terms & Term.tumour : words & Word.anyResult) !== 0;
}

function endsFrozen(text: string, passage: Passage): boolean {
  if (passage.words & Word.final || passage.terms & Term.prostatectomy) return true;
  return isMicroscopic(passage) || holdsAt(AFTER_BLANK_LINE, text, passage.start);
}

function endsAside(text: string, passage: Passage): boolean {
  return (
    passage.label !== undefined && !(passage.terms & Term.biopsy) && isPartLabel(text, passage)
  );
}

/** The section that a statement with no heading moves to; `results` goes back to the last results. */
function moveFrom(
  section: Section,
  text: string,
  passage: Passage,
  outlook: Outlook,
): Section | 'results' {
  switch (section) {
    case 'opening':
      return outlook === 'diagnosisFollows' && passage.hints & Hint.narrative ? 'history' : section;
    case 'specimen':
      if (isMicroscopic(passage)) return 'diagnosis';
      if (passage.hints & Hint.grossWord) return 'gross';
      return passage.terms & Term.tumour ? 'diagnosis' : section;
    case 'history':
      return endsHistory(text, passage, outlook) ? 'results' : section;
    case 'gross':
      return endsGross(passage) ? 'results' : section;
    case 'frozen':
      return endsFrozen(text, passage) ? 'results' : section;
    case 'comment':
    case 'legend':
      return endsAside(text, passage) ? 'results' : section;
    default:
      return section;
  }
}

function isBareHeading(text: string, { cues, first, start, end }: Passage): boolean {
  if (cues.length > 1 || end - start >= LONGEST_BARE_HEADING) return false;
  return first.words !== Word.colon || !/[a-z]{4}/i.test(text.slice(first.end, end));
}

/** Gives the statements that hold results: no history, gross description or legend. */
export function assignSections(
  text: string,
  statements: readonly Draft[],
  headed: readonly Passage[],
): Passage[] {
  const firstDiagnosis = headed.find(({ heading }) => heading === 'diagnosis')?.index ?? -1;
  const hasResultHeading = headed.some(({ heading }) => RESULT_HEADINGS.includes(heading));
  const otherwise = hasResultHeading ? 'other' : 'noResultHeading';
  const results: Passage[] = [];
  let section: Section = 'opening';
  let lastResults: Section = 'diagnosis';
  // The line under a heading belongs to it, whatever it looks like.
  let isUnderBareHeading = false;

  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index] as Draft;
    const { heading } = statement;
    const ahead = firstDiagnosis - index;
    const outlook = ahead > 0 && ahead <= LONGEST_HISTORY ? 'diagnosisFollows' : otherwise;
    if (heading) {
      if (section === 'synopsis' || section === 'diagnosis') lastResults = section;
      const isSynopticField: boolean = heading === 'specimen' && section === 'synopsis';
      if (!isSynopticField) section = sectionUnder(heading);
    } else if (
      !isUnderBareHeading ||
      section === 'specimen' ||
      (section === 'history' && isPartLabel(text, statement))
    ) {
      const next = moveFrom(section, text, statement, outlook);
      section = next === 'results' ? lastResults : next;
    }
    isUnderBareHeading = heading !== undefined && isBareHeading(text, statement);
    statement.section = section;
    if (section !== 'history' && section !== 'gross' && section !== 'legend')
      results.push(statement);
  }
  return results;
}
