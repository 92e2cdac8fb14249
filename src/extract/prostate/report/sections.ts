// Which section each statement is in. Scans lose headings and blank lines, so a section that
// holds no results also ends where results plainly begin.
import { has, hasAny, hasRole, holdsAt, type Kind } from './cues.ts';
import type { Draft, Section, Statement } from './passage.ts';
import { bears, SIGN } from './signs.ts';

const SECTION_UNDER: Partial<Record<Kind, Section>> = {
  historyHeading: 'history',
  diagnosisHeading: 'diagnosis',
  summaryHeading: 'diagnosis',
  revisionHeading: 'diagnosis',
  originalHeading: 'diagnosis',
  specimenHeading: 'specimen',
  synopticHeading: 'synopsis',
  grossHeading: 'gross',
  microHeading: 'microscopy',
  commentHeading: 'comment',
  frozenHeading: 'frozen',
  legendHeading: 'legend',
};

/** How sure it is that a heading will mark the results, when the history is over. */
type Outlook = 'diagnosisFollows' | 'noResultHeading' | 'other';

const RESULT_HEADINGS: readonly Kind[] = [
  'diagnosisHeading',
  'summaryHeading',
  'synopticHeading',
  'microHeading',
];
/** Or stands in a text that lost its line breaks. */
const STARTS_LINE = /(?<=\n(?:\w{1,2}\.)?|[^\n]{1000})/y;
const STORY: readonly Kind[] = ['prior', 'narrative', 'planned'];
const AFTER_BLANK_LINE = /(?<=\n[ \t\r]{0,80}\n)/y;
/** In statements. A "Diagnosis" further off may be a form's, at the foot of the report. */
const LONGEST_HISTORY = 24;
const LONGEST_BARE_HEADING = 32;

/** "Prostate, radical prostatectomy:", with or without its colon. */
export function isPartLabel(text: string, statement: Statement): boolean {
  if (!bears(statement, SIGN.operation)) return false;
  const { cues, label, end } = statement;
  const name = label ?? cues;
  if (!hasRole(name, 'operation') || hasAny(name, STORY)) return false;
  if (label) return has(name, 'prostate') || !has(name, 'biopsy');
  const opener = name.find(({ role }) => role !== 'joiner');
  return opener?.kind === 'prostate' && !has(name, 'tumour') && text[end] !== '.';
}

function isResultField({ cues, label }: Statement): boolean {
  if (cues[0]?.kind === 'reportWord') return true;
  return label?.[0]?.role === 'topic' && !has(cues, 'biopsy');
}

/** What only the microscope shows. */
function isMicroscopic(statement: Statement): boolean {
  if (!bears(statement, SIGN.ofMicroscope)) return false;
  const { cues } = statement;
  if (has(cues, 'gleason') || has(cues, 'gradeGroup')) return !hasAny(cues, STORY);
  return has(cues, 'tCode') && (has(cues, 'stage') || has(cues, 'nCode'));
}

/** Margins and nodes are not known before the operation. */
function isOfResection({ cues }: Statement): boolean {
  if (has(cues, 'imaging') || has(cues, 'biopsy')) return false;
  if (has(cues, 'margin')) return has(cues, 'clear') || has(cues, 'involved');
  return has(cues, 'node') && (has(cues, 'benign') || (has(cues, 'clear') && has(cues, 'tumour')));
}

function endsHistory(text: string, statement: Statement, outlook: Outlook): boolean {
  const { cues, label, start } = statement;
  if (hasAny(cues, STORY)) return false;
  const isAfterGap = holdsAt(AFTER_BLANK_LINE, text, start);
  if (outlook === 'diagnosisFollows') return isAfterGap && has(cues, 'prostatectomy');
  if (isAfterGap || isPartLabel(text, statement)) return true;
  const isField =
    isResultField(statement) ||
    (outlook === 'noResultHeading' && label !== undefined && !has(label, 'biopsy'));
  const isTitle = outlook === 'noResultHeading' && cues[0]?.kind === 'prostatectomy';
  return (isField || isTitle || isOfResection(statement)) && holdsAt(STARTS_LINE, text, start);
}

export const MAY_END_GROSS = SIGN.ofMicroscope | SIGN.metastasis | SIGN.reportWord | SIGN.result;

export function endsGross(statement: Statement): boolean {
  if (!bears(statement, MAY_END_GROSS)) return false;
  const { cues } = statement;
  if (isMicroscopic(statement)) return true;
  if (has(cues, 'node') && has(cues, 'metastasis') && has(cues, 'tumour'))
    return !has(cues, 'grossWord');
  if (!isResultField(statement) || has(cues, 'grossWord')) return false;
  if (cues[0]?.kind === 'reportWord') return has(cues, 'tumour');
  return has(cues, 'clear') || has(cues, 'involved');
}

function endsFrozen(text: string, statement: Statement): boolean {
  const { cues, start } = statement;
  if (has(cues, 'final') || has(cues, 'prostatectomy')) return true;
  return isMicroscopic(statement) || holdsAt(AFTER_BLANK_LINE, text, start);
}

function endsAside(text: string, statement: Statement): boolean {
  const { cues, label } = statement;
  return label !== undefined && isPartLabel(text, statement) && !has(cues, 'biopsy');
}

/** The section that a statement with no heading moves to; `results` goes back to the last results. */
function moveFrom(
  section: Section,
  text: string,
  statement: Statement,
  outlook: Outlook,
): Section | 'results' {
  const { cues } = statement;
  switch (section) {
    case 'opening':
      return outlook === 'diagnosisFollows' && has(cues, 'narrative') ? 'history' : section;
    case 'specimen':
      if (isMicroscopic(statement)) return 'diagnosis';
      if (bears(statement, SIGN.grossWord)) return 'gross';
      return bears(statement, SIGN.tumour) ? 'diagnosis' : section;
    case 'history':
      return endsHistory(text, statement, outlook) ? 'results' : section;
    case 'gross':
      return endsGross(statement) ? 'results' : section;
    case 'frozen':
      return endsFrozen(text, statement) ? 'results' : section;
    case 'comment':
    case 'legend':
      return endsAside(text, statement) ? 'results' : section;
    default:
      return section;
  }
}

function isBareHeading(text: string, { cues, start, end }: Statement): boolean {
  if (cues.length > 1 || end - start >= LONGEST_BARE_HEADING) return false;
  return cues[0]?.kind !== 'colon' || !/[a-z]{4}/i.test(text.slice(cues[0].end, end));
}

export function assignSections(text: string, statements: readonly Draft[]): void {
  const firstDiagnosis = statements.findIndex(({ heading }) => heading === 'diagnosisHeading');
  const hasResultHeading = statements.some(
    ({ heading }) => heading && RESULT_HEADINGS.includes(heading),
  );
  const otherwise = hasResultHeading ? 'other' : 'noResultHeading';
  let section: Section = 'opening';
  let lastResults: Section = 'diagnosis';
  // The line under a heading belongs to it, whatever it looks like.
  let isUnderBareHeading = false;

  for (const statement of statements) {
    const { heading } = statement;
    const ahead = firstDiagnosis - statement.index;
    const outlook = ahead > 0 && ahead <= LONGEST_HISTORY ? 'diagnosisFollows' : otherwise;
    if (heading) {
      if (section === 'synopsis' || section === 'diagnosis') lastResults = section;
      const isSynopticField: boolean = heading === 'specimenHeading' && section === 'synopsis';
      if (!isSynopticField) section = SECTION_UNDER[heading] ?? section;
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
  }
}
