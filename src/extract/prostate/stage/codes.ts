// The T, N and M codes written in a report.
import { holdsAt, matchAt } from '../../../text/patterns.ts';
import { cuesOf, lastBefore, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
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
const SPACED_LETTER = String.raw`[ ,·'_]{1,2}(?!c[NM]|a ?[a-z]{2}(?<![NM].|p[NM]))([abc])(?![.)] ?[a-z]{3}(?<!max))(?=[^a-z]|$|${NEXT_CODE})`;
const LETTER = String.raw`(?:(?:\((?=[abc]\))|\.(?=[abc]\b(?![.)])))?([abc])|${SPACED_LETTER})?`;
const NO_LETTER = '()()';

/** The prostate has no pT1, pN2 or pN1a: such a code is damage, or another organ's. */
const CODE_PATTERNS: Record<Axis, RegExp> = {
  T: new RegExp(`${BASIS}T${FIELD}([0234x])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
  N: new RegExp(`${BASIS}N${FIELD}([01xoil])${NO_LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
  M: new RegExp(`${BASIS}M${FIELD}([01xo])${LETTER}${WORD_ENDS}${SUFFIX}`, 'iy'),
};
const DIGIT_OF: ReadonlyMap<string, string> = new Map(
  Object.entries({ o: '0', O: '0', i: '1', I: '1', l: '1', L: '1', x: 'X' }),
);
const OF_STAGE = toKinds({ terms: Term.stage, hints: Hint.anyStageCode });
const VERDICT_OR_JOINER = toKinds({ words: Word.anyVerdict | Word.anyJoiner });
/** What may stand between two codes: "pT3a (R1), G3, N0". */
const BETWEEN_CODES = /(?:[\s,;.:/+]|\([^()\n]{0,12}\)|G[1-4]){0,8}/y;

const PERINEURAL_INVASION = String.raw`P[Nn][IiLl]\b(?!\W{1,3}[Pp]M[01Xx])|pni|(?<=\b[LV] ?[012OXl][,; ]{1,2})Pn`;
const PATIENT_OR_PART = '[Pp]t[ :](?![ c])';
const THE_WORD_NO = String.raw`[NM][Oo] (?!p?M[01xXoO]|R[01O])[A-Za-z]{2}|no\b(?![,; ]{1,3}m)|[NM] [oiIl]|N[iI][lL]`;
/** A letter that stands for a digit cannot start a word: "Nodes", "Negative", "pneumonia". */
const A_LONGER_WORD = '[Pp]?[NnMm][OoIiLl](?![pcPC]?[MmRr][01xXoO])[A-Za-z]';
const LOOKALIKE = new RegExp(
  [PERINEURAL_INVASION, PATIENT_OR_PART, THE_WORD_NO, A_LONGER_WORD].join('|'),
  'y',
);
const AFTER_AXIS = /(?<=\b[TNM] )/y;
const CLINICAL_MARK = /(?<=\bc ?)/y;
const STAGE_LABEL = /Stag|STAGING|TNM/;
const DOUBTING = Word.doubt | Word.negation;
const DOUBT_REACH = 24;

function codeAt(
  text: string,
  passage: Passage,
  axis: Axis,
  start: number,
  lead: Code | undefined,
): Code | undefined {
  const match = matchAt(CODE_PATTERNS[axis], text, start);
  if (!match || holdsAt(LOOKALIKE, text, start)) return undefined;
  const { 0: whole, 1: prefix, 2: basis, 3: written = '', 4: joined, 5: spaced, 6: suffix } = match;
  const digit = DIGIT_OF.get(written) ?? written;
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

function codeAfter(text: string, last: Code, axis: Axis): Code | undefined {
  holdsAt(BETWEEN_CODES, text, last.end);
  return codeAt(text, last.passage, axis, BETWEEN_CODES.lastIndex, last);
}

/** "Suspicious for pT3a" and "does not amount to pT3b" give no stage. */
function isDoubted(text: string, { passage, start }: Code): boolean {
  if (!(passage.words & DOUBTING)) return false;
  const previous = lastBefore(passage.cues, VERDICT_OR_JOINER, start);
  if (!previous || !(previous.words & DOUBTING) || start - previous.end > DOUBT_REACH) return false;
  // "Other findings None Staging pT3b" lost a line break.
  return !STAGE_LABEL.test(text.slice(previous.end, start));
}

/** A bare "T2" may be a vertebra or an MRI sequence, so something must mark it as a stage. */
function isCalledAStage({ text, passages }: Report, { passage, axis, start, end }: Code): boolean {
  const { terms, hints, first, label, index } = passage;
  if (terms & Term.stage || (axis === 'N' && label && label.terms & Term.node)) return true;
  // "Tumour involves both lobes (T2c)".
  const isBracketed = text[start - 1] === '(' && text[end] === ')';
  if (isBracketed) return (terms & (Term.anyNoun | Term.node)) !== 0 && !(hints & Hint.grossWord);
  return first.start === start && ((passages[index - 1]?.terms ?? 0) & Term.stage) !== 0;
}

function isPathologic(report: Report, head: Code, isChained: boolean): boolean {
  if (isRetracted(report.text, head) || isDoubted(report.text, head)) return false;
  if (head.isMarked) return true;
  return (
    !holdsAt(CLINICAL_MARK, report.text, head.start) && (isChained || isCalledAStage(report, head))
  );
}

function axisOf(text: string, { hints, start }: Cue): Axis | undefined {
  if (hints & Hint.tCode) return 'T';
  if (hints & Hint.nCode) return 'N';
  if (hints & Hint.mCode) return 'M';
  return holdsAt(AFTER_AXIS, text, start) ? (text.charAt(start - 2) as Axis) : undefined;
}

export function findCodes(report: Report): Code[] {
  const { text } = report;
  const codes: Code[] = [];
  let readUpTo = 0;
  for (const passage of report.about.stage) {
    for (const cue of cuesOf(passage.cues, OF_STAGE)) {
      // "T stage: 3a" starts before its cue.
      const start = cue.terms & Term.stage ? cue.start - 2 : cue.start;
      const axis = start < readUpTo ? undefined : axisOf(text, cue);
      const head = axis && codeAt(text, passage, axis, start, undefined);
      if (!head) continue;
      // Codes run on from it: "pT3a, NO, Mx".
      const nodal = axis === 'T' ? codeAfter(text, head, 'N') : undefined;
      const distant = axis === 'M' ? undefined : codeAfter(text, nodal ?? head, 'M');
      readUpTo = (distant ?? nodal ?? head).end;
      if (!isPathologic(report, head, readUpTo > head.end)) continue;
      if (isOfOtherOrgan(report, passage, start, readUpTo)) continue;
      codes.push(head);
      if (nodal) codes.push(nodal);
      if (distant) codes.push(distant);
    }
  }
  return codes;
}
