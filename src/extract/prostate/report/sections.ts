// Which section each statement is in. Scans lose headings and blank lines, so a section that
// holds no results also ends where results plainly begin.
import { first, has, hasRole, holdsAt, type Cue, type Kind } from './cues.ts';
import type { Statement } from './statements.ts';

export type Section =
  | 'diagnosis'
  | 'synopsis'
  | 'microscopy'
  | 'comment'
  | 'frozen'
  | 'gross'
  | 'history'
  | 'legend'
  | 'specimen'
  /** Before the first heading; `narrative` once that text has begun to tell the patient's story. */
  | 'opening'
  | 'narrative';

const SECTION_UNDER: Partial<Record<Kind, Section>> = {
  historyHeading: 'history',
  diagnosisHeading: 'diagnosis',
  summaryHeading: 'diagnosis',
  specimenHeading: 'specimen',
  revisionHeading: 'diagnosis',
  originalHeading: 'diagnosis',
  synopticHeading: 'synopsis',
  grossHeading: 'gross',
  microHeading: 'microscopy',
  commentHeading: 'comment',
  frozenHeading: 'frozen',
  legendHeading: 'legend',
};

const AFTER_BLANK_LINE = /(?<=\n[ \t\r]{0,80}\n)/y;
const STARTS_LINE = /(?<=\n)/y;

/** "Prostate, radical prostatectomy:" or "Left pelvic nodes, excision:". */
export function isPartLabel(text: string, { cues, end }: Statement): boolean {
  const colon = first(cues, 'colon');
  const label = colon ? cues.slice(0, cues.indexOf(colon)) : cues;
  if (!hasRole(label, 'operation') || label.some(tellsAStory)) return false;
  if (colon) return has(label, 'prostate') || !has(label, 'biopsy');
  return label[0]?.kind === 'prostate' && !has(label, 'tumour') && text[end] !== '.';
}

function tellsAStory({ kind }: Cue): boolean {
  return kind === 'prior' || kind === 'narrative' || kind === 'planned';
}

function isResultField({ cues }: Statement): boolean {
  const [opener] = cues;
  if (opener?.kind === 'reportWord') return true;
  return opener?.role === 'topic' && has(cues, 'colon') && !has(cues, 'biopsy');
}

/** What only the microscope shows. */
function isMicroscopic({ cues }: Statement): boolean {
  if (has(cues, 'gleason') || has(cues, 'gradeGroup')) return !cues.some(tellsAStory);
  return has(cues, 'stage') && has(cues, 'tCode');
}

function endsHistory(text: string, statement: Statement, diagnosisFollows: boolean): boolean {
  if (statement.cues.some(tellsAStory)) return false;
  const isAfterGap = holdsAt(AFTER_BLANK_LINE, text, statement.start);
  if (diagnosisFollows) return isAfterGap && has(statement.cues, 'prostatectomy');
  if (isAfterGap || isPartLabel(text, statement)) return true;
  return isResultField(statement) && holdsAt(STARTS_LINE, text, statement.start);
}

function resultsResume(text: string, statement: Statement, section: Section): boolean {
  const { cues } = statement;
  switch (section) {
    case 'gross':
      return (
        isMicroscopic(statement) ||
        (cues[0]?.kind === 'reportWord' && has(cues, 'tumour')) ||
        (isResultField(statement) && isAnswered(cues))
      );
    case 'frozen':
      if (isMicroscopic(statement) || has(cues, 'final')) return true;
      return holdsAt(AFTER_BLANK_LINE, text, statement.start) || has(cues, 'prostatectomy');
    case 'comment':
    case 'legend':
      return isPartLabel(text, statement) && has(cues, 'colon') && !has(cues, 'biopsy');
    default:
      return false;
  }
}

function isAnswered(cues: readonly Cue[]): boolean {
  return (has(cues, 'clear') || has(cues, 'involved')) && !has(cues, 'grossWord');
}

export function assignSections(text: string, statements: readonly Statement[]): Section[] {
  const firstDiagnosis = statements.findIndex(({ heading }) => heading === 'diagnosisHeading');
  let section: Section = 'opening';
  let resumed: Section = 'diagnosis';
  let isHeadingAlone = false;

  return statements.map((statement, index) => {
    const { heading, cues } = statement;
    if (heading) {
      if (section === 'synopsis' || section === 'diagnosis') resumed = section;
      const staysInSynopsis = heading === 'specimenHeading' && section === 'synopsis';
      if (!staysInSynopsis) section = SECTION_UNDER[heading] ?? section;
    } else if (section === 'history' || section === 'narrative') {
      const mayEnd = !isHeadingAlone || (index > firstDiagnosis && isPartLabel(text, statement));
      if (mayEnd && endsHistory(text, statement, index < firstDiagnosis)) section = resumed;
    } else if (section === 'opening' || section === 'specimen') {
      if (section === 'opening' && has(cues, 'narrative') && index < firstDiagnosis)
        section = 'narrative';
      else if ((has(cues, 'tumour') && !has(cues, 'grossWord')) || isMicroscopic(statement))
        section = section === 'specimen' ? 'diagnosis' : section;
      else if (section === 'specimen' && has(cues, 'grossWord')) section = 'gross';
    } else if (!isHeadingAlone && resultsResume(text, statement, section)) {
      section = resumed;
    }
    isHeadingAlone =
      heading !== undefined && cues.length <= 1 && statement.end - statement.start < 32;
    return section;
  });
}
