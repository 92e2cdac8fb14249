// The T, N and M codes written in a report.
import type { Span } from '../../../text/span.ts';
import { isRetracted } from '../grade/roles.ts';
import { has, hasRole, holdsAt, matchAt, type Cue } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import { isOrgan } from '../report/scopes.ts';

export type Axis = 'T' | 'N' | 'M';

export interface Code extends Span {
  readonly passage: Passage;
  readonly axis: Axis;
  /** Such as "T3a". */
  readonly value: string;
  /** Written with its `p`, or joined to a T code that is. */
  readonly isMarked: boolean;
  readonly prefix: 'y' | 'r' | undefined;
  readonly suffix: string | undefined;
}

const BASIS = String.raw`(?:\(?([yr])\)? ?)?(?:m(?=p))?(\(?p\)? ?)?`;
/** "pT category: 3a". */
const FIELD = String.raw`(?:\)?(?: category| stage)? {0,8}[:=|\t] {0,8}| ?)`;
const SUFFIX = String.raw`(?: ?(\((?:m|sn|f|mi|i ?[+-]|mol ?[+-])\)))?`;
const NEXT_CODE = String.raw`[pc]?[NM][0-3xoil]`;
const WORD_ENDS = String.raw`(?=[^a-z\d]|$|${NEXT_CODE}|R[01]|[A-Z][a-z]{2})`;
/** A letter after a space belongs to the code in "T 2 c, N0", but not in "T2 cN0" or "T3 a focus". */
const LETTER = String.raw`(?:([abc])|[ ,]([abc])(?=[,;.)]? ?(?:\r?\n|$|${NEXT_CODE}(?<! [abc][NM].)|[,;(])))?`;

const CODE_PATTERNS: Record<Axis, RegExp> = {
  T: new RegExp(`${BASIS}T${FIELD}([0234x])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
  N: new RegExp(`${BASIS}N${FIELD}([01xoil])()()${WORD_ENDS}${SUFFIX}`, 'iy'),
  M: new RegExp(`${BASIS}M${FIELD}([01xo])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
};
const DIGIT_OF: Partial<Record<string, string>> = { O: '0', I: '1', L: '1' };
const AXIS_OF: Partial<Record<Cue['kind'], Axis>> = { tCode: 'T', nCode: 'N', mCode: 'M' };
/** What may stand between two codes: "pT3a (R1), G3, N0". */
const BETWEEN_CODES = /(?:[\s,;.:/+]|\([^()\n]{0,12}\)|G[1-4]){0,8}/y;
/** "PNI" is perineural invasion, "pt 2" a patient or a part, and "no tumour" no N0. */
const LOOKALIKE =
  /P[Nn][IiOoL]\b(?<!PNO)|pni|[Pp]t[ :]|[NM][Oo] (?!p?M[01xXoO]|R[01O])[A-Za-z]{2}|no\b(?![,; ]+m)|[NM] [oOiIl]|Nil|N[iL]/y;

function codeAt(
  text: string,
  passage: Passage,
  axis: Axis,
  start: number,
  lead?: Code,
): Code | undefined {
  const match = matchAt(CODE_PATTERNS[axis], text, start);
  if (!match || holdsAt(LOOKALIKE, text, start)) return undefined;
  const [whole, prefix, basis, written = '', joined, spaced, suffix] = match;
  const digit = DIGIT_OF[written.toUpperCase()] ?? written.toUpperCase();
  return {
    passage,
    axis,
    start,
    end: start + whole.length,
    value: axis + digit + (joined || spaced || '').toLowerCase(),
    isMarked: basis !== undefined || (lead?.isMarked ?? false),
    prefix: (prefix?.toLowerCase() as Code['prefix']) ?? lead?.prefix,
    suffix,
  };
}

/** A code and those that run on from it: "pT3a, NO, Mx". */
function chainAt(text: string, passage: Passage, axis: Axis, start: number): Code[] {
  const head = codeAt(text, passage, axis, start);
  if (!head) return [];
  const chain = [head];
  for (const next of ['N', 'M'] as const) {
    const last = chain[chain.length - 1] as Code;
    if (last.axis === next || last.axis === 'M') continue;
    holdsAt(BETWEEN_CODES, text, last.end);
    const code = codeAt(text, passage, next, BETWEEN_CODES.lastIndex, last);
    if (code) chain.push(code);
  }
  return chain;
}

const CLINICAL_MARK = /(?<=\bc ?)/y;

function isPathologic({ text, passages }: Report, chain: readonly Code[], head: Code): boolean {
  const { passage, start } = head;
  if (isRetracted(text, head)) return false;
  // "Suspicious for pT3a" and "does not amount to pT3b" give no stage.
  const verdict = passage.cues.findLast(
    ({ role, end }) =>
      end <= start && start - end < 24 && (role === 'verdict' || role === 'joiner'),
  );
  if (verdict?.kind === 'doubt' || verdict?.kind === 'negation') return false;
  if (head.isMarked) return true;
  if (holdsAt(CLINICAL_MARK, text, start)) return false;
  if (
    text[start - 1] === '(' &&
    text[head.end] === ')' &&
    !has(passage.cues, 'grossWord') &&
    (hasRole(passage.cues, 'noun') || has(passage.cues, 'node'))
  )
    return true;
  const isNamed = ({ cues }: Passage): boolean =>
    has(cues, 'stage') || (head.axis === 'N' && has(cues, 'node') && has(cues, 'colon'));
  const above = passages[passage.index - 1];
  return (
    chain.length > 1 ||
    isNamed(passage) ||
    (above !== undefined && isNamed(above) && start - passage.start < 12)
  );
}

const ORGAN_FOLLOWS = / ?(?:\(|\[|for |of |- )(?:the |urinary ){0,2}/y;

const MOST_TABLE_ROWS = 12;

function columnOf({ cues }: Passage, position: number): number {
  return cues.filter(({ kind, start }) => kind === 'colon' && start < position).length;
}

/** The organ that heads the code's column, in a table with one for each. */
function organOfColumn(passages: readonly Passage[], { passage, start }: Code): Cue | undefined {
  const column = columnOf(passage, start);
  if (column === 0 || columnOf(passage, passage.end) < 2) return undefined;
  const header = passages
    .slice(Math.max(0, passage.index - MOST_TABLE_ROWS), passage.index)
    .findLast(
      ({ cues }) => has(cues, 'otherOrgan') && has(cues, 'prostate') && !has(cues, 'tumour'),
    );
  return header?.cues.find((cue) => isOrgan(cue) && columnOf(header, cue.start) === column);
}

/** One line may stage two organs: "pT2b N0 (bladder); pT3a N0 (prostate)". */
function isOfOtherOrgan({ text, passages }: Report, code: Code, end: number): boolean {
  const { passage, start } = code;
  const column = organOfColumn(passages, code);
  if (column) return column.kind === 'otherOrgan';
  const organs = passage.cues.filter(isOrgan);
  if (!has(organs, 'otherOrgan') || organs.every(({ kind }) => kind === 'otherOrgan'))
    return passage.isOtherOrgan;
  const after = holdsAt(ORGAN_FOLLOWS, text, end)
    ? organs.find((cue) => cue.start === ORGAN_FOLLOWS.lastIndex)
    : undefined;
  const organ = after ?? organs.findLast((cue) => cue.start < start);
  return organ
    ? organ.kind === 'otherOrgan' && (after !== undefined || start - organ.end < 48)
    : passage.isOtherOrgan;
}

export function findCodes(report: Report): Code[] {
  const { text } = report;
  const codes: Code[] = [];
  let readUpTo = 0;
  for (const passage of report.results) {
    for (const cue of passage.cues) {
      const axis = cue.role === 'context' ? AXIS_OF[cue.kind] : undefined;
      if (!axis || cue.start < readUpTo) continue;
      const chain = chainAt(text, passage, axis, cue.start);
      const [head] = chain;
      if (!head) continue;
      readUpTo = chain.at(-1)?.end ?? head.end;
      if (isPathologic(report, chain, head) && !isOfOtherOrgan(report, head, readUpTo))
        codes.push(...chain);
    }
  }
  return codes;
}
