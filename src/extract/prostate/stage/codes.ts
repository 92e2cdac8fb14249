// The T, N and M codes written in a report.
import { has, hasRole, holdsAt, matchAt, type Kind } from '../report/cues.ts';
import type { Passage, Report } from '../report/report.ts';
import { bears, SIGN } from '../report/signs.ts';
import { isRetracted, type Located } from '../settle.ts';
import { isOfOtherOrgan } from './organ.ts';

export type Axis = 'T' | 'N' | 'M';

export interface Code extends Located {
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
const FIELD = String.raw`(?:\)?(?: category| stage)? {0,8}[:=|\t] {0,8}|[ -]?)`;
const SUFFIX = String.raw`(?: ?(\((?:m|sn|f|mi|i ?[+-]|mol ?[+-])\)))?`;
const NEXT_CODE = String.raw`[pc]?[NM][0-3xoil]`;
const WORD_ENDS = String.raw`(?=[^a-z\d]|$|${NEXT_CODE}|p[NM]|[NM] [01]|R[01]|[a-z]{3})`;
/** A letter after a space belongs to the code in "T 2 c, N0", but not in "T2 cN0" or "T3 a focus". */
const SPACED_LETTER = String.raw`[ ,•·'_]{1,2}(?!c[NM]|a ?[a-z]{2}(?<![NM].|p[NM]))([abc])(?![.)] ?[a-z]{3}(?<!max))(?=[^a-z]|$|${NEXT_CODE})`;
const LETTER = String.raw`(?:(?:\((?=[abc]\))|\.(?=[abc]\b(?![.)])))?([abc])|${SPACED_LETTER})?`;
const NO_LETTER = '()()';

/** The prostate has no pT1, pN2 or pN1a: such a code is damage, or another organ's. */
const CODE_PATTERNS: Record<Axis, RegExp> = {
  T: new RegExp(`${BASIS}T${FIELD}([0234x])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
  N: new RegExp(`${BASIS}N${FIELD}([01xoil])${NO_LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
  M: new RegExp(`${BASIS}M${FIELD}([01xo])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
};
const DIGIT_OF: Partial<Record<string, string>> = { O: '0', I: '1', L: '1' };
const AXIS_OF: ReadonlyMap<Kind, Axis> = new Map([
  ['tCode', 'T'],
  ['nCode', 'N'],
  ['mCode', 'M'],
]);
/** What may stand between two codes: "pT3a (R1), G3, N0". */
const BETWEEN_CODES = /(?:[\s,;.:/+]|\([^()\n]{0,12}\)|G[1-4]){0,8}/y;

const PERINEURAL_INVASION = String.raw`P[Nn][IiLl]\b(?!\W{1,3}[Pp]M[01Xx])|pni`;
const PATIENT_OR_PART = '[Pp]t[ :](?![ c])';
const THE_WORD_NO = String.raw`[NM][Oo] (?!p?M[01xXoO]|R[01O])[A-Za-z]{2}|no\b(?![,; ]{1,3}m)|[NM] [oiIl]|N[iI][lL]`;
/** A letter that stands for a digit cannot start a word: "Nodes", "Negative", "pneumonia". */
const A_LONGER_WORD = '[Pp]?[NnMm][OoIiLl](?![pcPC]?[MmRr][01xXoO])[A-Za-z]';
const LOOKALIKE = new RegExp(
  [PERINEURAL_INVASION, PATIENT_OR_PART, THE_WORD_NO, A_LONGER_WORD].join('|'),
  'y',
);
const AFTER_AXIS = /(?<=\b([TNM]) )/y;
const CLINICAL_MARK = /(?<=\bc ?)/y;
const STAGE_LABEL = /Stag|STAGING|TNM/;
const DOUBT_REACH = 24;

function codeAt(
  text: string,
  passage: Passage,
  axis: Axis,
  start: number,
  lead?: Code,
): Code | undefined {
  const match = matchAt(CODE_PATTERNS[axis], text, start);
  if (!match || holdsAt(LOOKALIKE, text, start)) return undefined;
  const { 0: whole, 1: prefix, 2: basis, 3: written = '', 4: joined, 5: spaced, 6: suffix } = match;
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
function chainFrom(text: string, head: Code): Code[] {
  const chain = [head];
  let last = head;
  for (const axis of ['N', 'M'] as const) {
    if (last.axis === axis || last.axis === 'M') continue;
    holdsAt(BETWEEN_CODES, text, last.end);
    const code = codeAt(text, head.passage, axis, BETWEEN_CODES.lastIndex, last);
    if (code) chain.push((last = code));
  }
  return chain;
}

/** "Suspicious for pT3a" and "does not amount to pT3b" give no stage. */
function isDoubted(text: string, { passage, start }: Code): boolean {
  const previous = passage.cues.findLast(
    ({ role, end }) => end <= start && (role === 'verdict' || role === 'joiner'),
  );
  if (!previous || start - previous.end > DOUBT_REACH) return false;
  // "Other findings None Staging pT3b" lost a line break.
  if (STAGE_LABEL.test(text.slice(previous.end, start))) return false;
  return previous.kind === 'doubt' || previous.kind === 'negation';
}

/** A bare "T2" may be a vertebra or an MRI sequence, so something must mark it as a stage. */
function isCalledAStage({ text, passages }: Report, { passage, axis, start, end }: Code): boolean {
  const { cues, label, index } = passage;
  if (has(cues, 'stage') || (axis === 'N' && has(label ?? [], 'node'))) return true;
  // "Tumour involves both lobes (T2c)".
  const isBracketed = text[start - 1] === '(' && text[end] === ')';
  if (isBracketed) return (hasRole(cues, 'noun') || has(cues, 'node')) && !has(cues, 'grossWord');
  return cues[0]?.start === start && has(passages[index - 1]?.cues ?? [], 'stage');
}

function isPathologic(report: Report, head: Code, isChained: boolean): boolean {
  if (isRetracted(report.text, head) || isDoubted(report.text, head)) return false;
  if (head.isMarked) return true;
  return (
    !holdsAt(CLINICAL_MARK, report.text, head.start) && (isChained || isCalledAStage(report, head))
  );
}

export function findCodes(report: Report): Code[] {
  const codes: Code[] = [];
  let readUpTo = 0;
  for (const passage of report.about.stage) {
    for (const cue of passage.cues) {
      if (!bears(cue, SIGN.ofStage)) continue;
      // "T stage: 3a" starts before its cue.
      const letter =
        cue.kind === 'stage' ? matchAt(AFTER_AXIS, report.text, cue.start)?.[1] : undefined;
      const start = letter ? cue.start - 2 : cue.start;
      const axis =
        start < readUpTo ? undefined : ((letter as Axis | undefined) ?? AXIS_OF.get(cue.kind));
      const head = axis && codeAt(report.text, passage, axis, start);
      if (!head) continue;
      const chain = chainFrom(report.text, head);
      readUpTo = (chain.at(-1) as Code).end;
      if (!isPathologic(report, head, chain.length > 1)) continue;
      if (!isOfOtherOrgan(report, { passage, start, end: readUpTo })) codes.push(...chain);
    }
  }
  return codes;
}
