import { firstPossibleBreak, lastPossibleBreak } from './breaks.ts';
import { FULL_STOP, isLetter } from './characters.ts';
import { words, wordSet } from './patterns.ts';
import type { Span } from './span.ts';

/** Speech-to-text can run for pages without a full stop, so a sentence is cut at these lengths. */
const LONGEST_LEAD = 300;
const LONGEST_SENTENCE = 800;
/** A line shorter than this was ended by its writer, not by a margin. */
const SHORTEST_WRAPPED_LINE = 55;

const TITLES = wordSet('dr mr mrs ms st vs approx appx e.g i.e');
const ABBREVIATIONS = wordSet(`
  jan feb mar apr jun jul aug sep sept oct nov dec yr yrs pk pks pkg cig cigs tob hx pt mo mos
  wk wks ppd ca q y.o p.p.d`);
const LONGEST_ABBREVIATION = 6;

const JOINING_WORD = words(
  /a|an|the|of|for|in|per|to|and|or|but|at|with|since|from|until|about|approximately|than/,
  /he|she|his|her|who|is|was|has|had|does|did|not|no(?<=, no)|ago(?=,)/,
);
const ENDS_UNFINISHED = new RegExp(`${JOINING_WORD.source}[ \\t]{0,3}$`, 'i');
const STARTS_UNFINISHED =
  /^(?:ago|years? ago|(?:per|a) day|of|for|and|or|but|until|with(?= an? ))\b/i;
const STARTS_AFRESH = /^(?:[-*•[☐☒☑#]|\d{1,2}[.)]\s|[^:.,\n]{1,30}:|$|[\r\n])/;

function isLetterOrStop(code: number): boolean {
  return code === FULL_STOP || isLetter(code);
}

function endsWithFullStop(text: string, index: number): boolean {
  if (text[index - 1] === '.' || text[index + 1] === '.') return false;
  let start = index;
  while (start > 0 && isLetterOrStop(text.charCodeAt(start - 1))) {
    start -= 1;
    if (index - start > LONGEST_ABBREVIATION) return true;
  }
  const word = text.slice(start, index).toLowerCase();
  if (word === 'no') return !text.startsWith(' of', index + 1);
  if (ABBREVIATIONS.has(word)) return !/^[ \u00a0][a-z\d]/.test(text.slice(index + 1, index + 3));
  return !TITLES.has(word);
}

/** Whether a line break only wraps a sentence at the margin. */
function wrapsLine(text: string, index: number): boolean {
  const next = text.slice(index, index + 50).replace(/^\r?\n?[ \t]*/, '');
  const endsWithAge = text.endsWith(' age', index) && /^\d/.test(next);
  if (STARTS_AFRESH.test(next) && !endsWithAge) return false;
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
  let at = firstPossibleBreak(text, from, to);
  while (at >= 0 && !isBreak(text, at)) at = firstPossibleBreak(text, at + 1, to);
  return at < 0 ? undefined : at + 1;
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
  let at = lastPossibleBreak(text, earliest, index);
  while (at >= 0 && !isBreak(text, at)) at = lastPossibleBreak(text, earliest, at);
  return at < 0 ? earliest : at + 1;
}
