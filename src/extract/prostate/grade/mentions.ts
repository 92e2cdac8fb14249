// Every Gleason grade written in a report, and what it is the grade of.
import { holdsAt, matchAt } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import { cuesOf, firstFrom, firstTerm, lastBefore, type Cue } from '../report/cues.ts';
import { GLEASON, Hint, PLUS, Term, toKinds, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { quote, wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import type { Located } from '../settle.ts';
import * as forms from './patterns.ts';

export interface GradeMention extends Located {
  readonly primary: number;
  readonly secondary: number;
  /** The score as written, which may not be the sum. */
  readonly score: number | undefined;
  /** One pattern was unreadable, and is the score less the other. */
  readonly isRepaired: boolean;
}

const GLEASON_OR_PRIMARY = toKinds({ terms: Term.gleason | Term.primary });
const SECONDARY = toKinds({ terms: Term.secondary });
const NAMES = Term.gleason | Term.gradeGroup;
/** How far the word "Gleason" may stand from its grade. */
const NAME_REACH = 48;
/** "Gleason patterns 4 and 5 make up 75%" gives a share. */
const SHARE = /%|percent|compris|component|account|\//i;
const SPELT: Partial<Record<string, number>> = {
  three: 3,
  iii: 3,
  four: 4,
  iv: 4,
  five: 5,
  v: 5,
  s: 5,
};

function toPattern(written = ''): number {
  return Number(written) || (SPELT[written.toLowerCase()] as number);
}

function toMention(
  passage: Passage,
  start: number,
  end: number,
  primary?: string,
  secondary?: string,
  score?: string,
): GradeMention {
  return {
    passage,
    start,
    end,
    primary: toPattern(primary),
    secondary: toPattern(secondary),
    score: score === undefined ? undefined : Number(score),
    isRepaired: false,
  };
}

export function patternsOf({ primary, secondary }: GradeMention): string {
  return `${primary}+${secondary}`;
}

export function addsUp({ primary, secondary, score }: GradeMention): boolean {
  return score === primary + secondary;
}

function sumAt({ text, passages }: Report, passage: Passage, plus: Cue): GradeMention | undefined {
  const match = matchAt(forms.SUM, text, plus.start);
  if (!match) return undefined;
  const { 0: whole, 1: lead = '', 2: primary, 3: secondary, 4: scoreAfter } = match;
  const start = plus.start - lead.length;
  const end = plus.start + whole.length;
  if (holdsAt(forms.THIRD_TERM_BEFORE, text, start)) return undefined;
  const isNamed = passage.terms & NAMES;
  if (!isNamed && holdsAt(forms.THIRD_TERM_AFTER, text, end)) return undefined;
  const before = scoreAfter ? null : matchAt(forms.SCORE_BEFORE, text, start);
  const from = start - (before?.[1]?.length ?? 0);
  const closed = text[end] === ')' && before ? end + 1 : end;
  const mention = toMention(passage, from, closed, primary, secondary, scoreAfter ?? before?.[2]);
  if (isNamed || (passages[passage.index - 1]?.terms ?? 0) & NAMES) return mention;
  // Without the name, "3+4" may be a list of blocks, so it needs a sum, a tumour or a table row.
  const isGradeLike = addsUp(mention) || passage.terms & Term.tumour || passage.words & Word.colon;
  return isGradeLike && mention.primary > 2 && mention.secondary > 2 ? mention : undefined;
}

function pairAfter(text: string, passage: Passage, gleason: Cue): GradeMention | undefined {
  const sum = matchAt(forms.SUM_WITHOUT_PLUS, text, gleason.end);
  if (sum) {
    const mention = toMention(passage, gleason.start, gleason.end + sum[0].length, ...sum.slice(1));
    return addsUp(mention) ? mention : undefined;
  }
  const pair =
    matchAt(forms.PAIR, text, gleason.end) ?? matchAt(forms.MAJOR_AND_MINOR, text, gleason.end);
  if (!pair) return undefined;
  const [whole, score, primary, secondary] = pair;
  const mention = toMention(
    passage,
    gleason.start,
    gleason.end + whole.length,
    primary,
    secondary,
    score,
  );
  if (score) return addsUp(mention) ? mention : undefined;
  if (passage.terms & (Term.margin | Term.tertiary)) return undefined;
  return SHARE.test(text.slice(passage.start, passage.end)) ? undefined : mention;
}

/** How far "secondary" may stand from "primary", with a page header between them. */
const LABEL_REACH = 4;

function secondaryAfter({ passages }: Report, { index }: Passage, label: Cue): Cue | undefined {
  for (let line = index; line < passages.length && line < index + LABEL_REACH; line++) {
    const second = firstFrom((passages[line] as Passage).cues, SECONDARY, label.end);
    if (second) return second;
  }
  return undefined;
}

function labelledPatterns(report: Report, passage: Passage, label: Cue): GradeMention | undefined {
  const { text } = report;
  const after = matchAt(forms.LABELS_AFTER, text, label.start);
  if (after)
    return toMention(
      passage,
      label.start - (after[1]?.length ?? 0),
      label.start + after[0].length,
      after[2],
      after[3],
    );
  const second = secondaryAfter(report, passage, label);
  if (!second) return undefined;
  const both = second.start - label.end <= 3 && matchAt(forms.BOTH_ANSWERS, text, second.end);
  if (both) return toMention(passage, label.start, second.end + both[0].length, both[1], both[2]);
  const primary = matchAt(forms.LABELLED_PATTERN, text, label.end);
  const secondary = matchAt(forms.LABELLED_PATTERN, text, second.end);
  if (primary && secondary && label.end + primary[0].length <= second.start) {
    const end = second.end + secondary[0].length;
    const score = matchAt(forms.LABELLED_SCORE, text, end);
    return toMention(passage, label.start, end, primary[1], secondary[1], score?.[1]);
  }
  const column = matchAt(forms.ANSWER_COLUMN, text, second.end);
  if (!column) return undefined;
  const end = second.end + column[0].length;
  const mention = toMention(passage, end - (column[1]?.length ?? 0), end, ...column.slice(2));
  return addsUp(mention) ? mention : undefined;
}

function repairedPatterns(text: string, passage: Passage, label: Cue): GradeMention | undefined {
  const pattern = matchAt(forms.LABELLED_PATTERN, text, label.end);
  const from = label.end + (pattern?.[0].length ?? 0);
  const score = pattern && matchAt(forms.LABELLED_SCORE, text, from);
  if (!score) return undefined;
  const rest = Number(score[1]) - Number(pattern[1]);
  if (rest < 3 || rest > 5) return undefined;
  const [primary, secondary] =
    label.terms === Term.primary ? [pattern[1], `${rest}`] : [`${rest}`, pattern[1]];
  return {
    ...toMention(passage, label.start, from + score[0].length, primary, secondary, score[1]),
    isRepaired: true,
  };
}

function tableRow(text: string, passage: Passage): GradeMention | undefined {
  const divider = passage.label?.colon;
  const row = divider && matchAt(forms.TABLE_ROW, text, divider.start);
  if (!row) return undefined;
  const end = divider.start + row[0].length;
  const mention = toMention(passage, end - (row[1]?.length ?? 0), end, ...row.slice(2));
  return addsUp(mention) ? mention : undefined;
}

function speltPatterns(text: string, passage: Passage): GradeMention | undefined {
  const gleason = firstTerm(passage, Term.gleason);
  if (!gleason) return undefined;
  const mention = (match: RegExpExecArray, ...digits: (string | undefined)[]): GradeMention =>
    toMention(passage, gleason.start, gleason.end + match[0].length, ...digits);
  const words = matchAt(forms.SUM_IN_WORDS, text, gleason.end);
  if (words) return mention(words, words[1], words[2]);
  const ranked = matchAt(forms.MAJOR_FIRST, text, gleason.end);
  if (ranked) return mention(ranked, ...ranked.slice(1));
  const seven = matchAt(forms.LETTERED_SEVEN, text, gleason.end);
  if (!seven) return undefined;
  return seven[1]?.toLowerCase() === 'a'
    ? mention(seven, '3', '4', '7')
    : mention(seven, '4', '3', '7');
}

/** A "smaller amount" may be a tertiary pattern, so the two must add up to a stated score. */
function describedPatterns(text: string, passage: Passage): GradeMention | undefined {
  if (!(passage.terms & Term.gleason && passage.words & (Word.with | Word.and))) return undefined;
  const words = wordsIn(text, passage);
  const patterns = forms.MOSTLY_AND_LESS.exec(words);
  const score = patterns && forms.STATED_SCORE.exec(words);
  if (!score) return undefined;
  const { start } = firstTerm(passage, Term.gleason) as Cue;
  const mention = toMention(
    passage,
    start,
    quote(text, passage).end,
    patterns[1],
    patterns[2],
    score[1],
  );
  return addsUp(mention) ? mention : undefined;
}

function mentionAt(report: Report, passage: Passage, cue: Cue): GradeMention | undefined {
  if (cue.hints === Hint.plus) return sumAt(report, passage, cue);
  if (cue.terms === Term.primary) return labelledPatterns(report, passage, cue);
  return pairAfter(report.text, passage, cue);
}

/** The rarer forms, for a report that has none of the usual ones. */
function rareMentionIn(text: string, passage: Passage): GradeMention | undefined {
  const label = firstTerm(passage, Term.primary) ?? firstTerm(passage, Term.secondary);
  const mention = label ? repairedPatterns(text, passage, label) : tableRow(text, passage);
  return mention ?? speltPatterns(text, passage) ?? describedPatterns(text, passage);
}

export function findGrades(report: Report): GradeMention[] {
  const mentions: GradeMention[] = [];
  for (const passage of report.about.grade) {
    for (const cue of cuesOf(passage.cues, passage.hints & Hint.plus ? PLUS : GLEASON_OR_PRIMARY)) {
      const mention = mentionAt(report, passage, cue);
      if (mention) mentions.push(mention);
    }
  }
  if (mentions.length > 0) return mentions;
  for (const passage of report.results) {
    const mention = rareMentionIn(report.text, passage);
    if (mention) mentions.push(mention);
  }
  return mentions;
}

/** The grade with the word that names it: "Gleason score 4+3=7". */
export function quoteGrade({ passage: { cues }, start, end }: GradeMention): Span {
  const isNamed = firstFrom(cues, GLEASON, start)?.start === start;
  const name = isNamed ? undefined : lastBefore(cues, GLEASON, start);
  return { start: name && start - name.start < NAME_REACH ? name.start : start, end };
}
