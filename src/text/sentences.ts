import { anyOf, words } from './patterns.ts';
import type { Span } from './span.ts';

/** Speech-to-text can run for pages without a full stop, so a sentence is cut at these lengths. */
const LONGEST_LEAD = 300;
const LONGEST_SENTENCE = 800;
/** A line shorter than this was ended by its writer, not by a margin. */
const SHORTEST_WRAPPED_LINE = 55;

const SPEAKER = anyOf(/doctor|dr|clinician|provider|physician|nurse|patient|pt|patient_guest/);
const POSSIBLE_BREAK = new RegExp(
  anyOf(
    /[.!?](?=[\s,"”)]|$)/,
    /[\n\r•●▪◦]/,
    /[.?](?=[A-Z][a-z])/,
    // Some exports turn each line break into a comma.
    /,(?=[A-Z][A-Za-z/\s]{1,30}:|(?:Do|Did|Have|How) )/,
    `.(?=\\[${SPEAKER}\\]|\\b(?:Doctor|Clinician):)`,
  ),
  'g',
);

const TITLE = /\b(?:dr|mrs?|ms|st|vs|approx|appx|e\.g|i\.e)$/i;
const MONTH = /jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec/;
const SHORT_FORM = /yrs?|pks?|pkg|cigs?|tob|hx|pt|mos?|wks?|ppd|no|ca|q|[a-z]\.[a-z]/;
const ABBREVIATION = new RegExp(`\\b${anyOf(MONTH, SHORT_FORM)}$`, 'i');

const JOINING_WORD = words(
  /a|an|the|of|for|in|per|to|and|or|but|at|with|since|from|until|about|approximately|than/,
  /he|she|his|her|who|is|was|has|had|does|did|not|ago(?=,)/,
);
const ENDS_UNFINISHED = new RegExp(`${JOINING_WORD.source}[ \\t]{0,3}$`, 'i');
const STARTS_UNFINISHED =
  /^(?:ago|years? ago|(?:per|a) day|of|for|and|or|but|until|with(?= an? ))\b/i;
const STARTS_AFRESH = /^(?:[-*•[☐☒☑#]|\d{1,2}[.)]\s|[^:.,\n]{1,30}:|$|[\r\n])/;

function endsWithFullStop(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 7), index);
  if (TITLE.test(before) || text.startsWith('..', index - 1) || text[index + 1] === '.')
    return false;
  if (!ABBREVIATION.test(before)) return true;
  const after = text.slice(index + 1, index + 4);
  return /\bno$/i.test(before) ? !after.startsWith(' of') : !/^ [a-z\d]/.test(after);
}

/** Whether a line break only wraps a sentence at the margin. */
function wrapsLine(text: string, index: number): boolean {
  const next = text.slice(index, index + 50).replace(/^\r?\n?[ \t]*/, '');
  if (STARTS_AFRESH.test(next)) return false;
  const lead = text.slice(Math.max(0, index - SHORTEST_WRAPPED_LINE), index).replace(/\r$/, ' ');
  const line = lead.slice(lead.lastIndexOf('\n') + 1);
  if (line.trim() === '' || /[.:?!]\s*$/.test(line)) return false;
  if (STARTS_UNFINISHED.test(next) || /[a-z\d]-\s?$/.test(line)) return true;
  if (ENDS_UNFINISHED.test(line) && line.length > 20) return true;
  return line.length === SHORTEST_WRAPPED_LINE && /^[a-z\d]/.test(next);
}

function isBreak(text: string, index: number): boolean {
  const mark = text[index];
  if (mark === '.') return endsWithFullStop(text, index);
  if (mark === '\n' || mark === '\r') return !wrapsLine(text, index);
  // "Smoker?: No" is one field, and "?COPD" a doubt.
  return mark !== '?' || text[index - 1] !== ' ' || !/\w/.test(text[index + 1] ?? '');
}

/** The index just past the first break in `[from, to)`. */
function nextBreak(text: string, from: number, to: number): number | undefined {
  const stretch = text.slice(from, to + 32);
  POSSIBLE_BREAK.lastIndex = 0;
  while (POSSIBLE_BREAK.test(stretch)) {
    const end = from + POSSIBLE_BREAK.lastIndex;
    if (end > to) return undefined;
    if (isBreak(text, end - 1)) return end;
  }
  return undefined;
}

const FIRST_MARK = /[^\s,.•●▪◦]/g;

/** The sentence, line or list item that begins at or after `from`, with its closing mark. */
export function sentenceFrom(text: string, from: number): Span | undefined {
  FIRST_MARK.lastIndex = from;
  if (!FIRST_MARK.test(text)) return undefined;
  const start = FIRST_MARK.lastIndex - 1;
  const limit = Math.min(text.length, start + LONGEST_SENTENCE);
  return { start, end: nextBreak(text, start, limit) ?? cutAtWord(text, start, limit) };
}

function cutAtWord(text: string, start: number, limit: number): number {
  if (limit === text.length) return limit;
  const space = text.slice(start, limit).lastIndexOf(' ');
  return space > 0 ? start + space : limit;
}

/** Where the sentence that holds `index` begins. It looks no further back than `floor`. */
export function sentenceStart(text: string, index: number, floor = 0): number {
  const earliest = Math.max(floor, index - LONGEST_LEAD);
  // Most sentences begin nearby, so the text is searched backwards in short steps.
  for (let to = index; to > earliest; to -= 60) {
    let last: number | undefined;
    let end = nextBreak(text, Math.max(earliest, to - 60), to);
    for (; end !== undefined; end = nextBreak(text, end, to)) last = end;
    if (last !== undefined) return last;
  }
  return earliest;
}
