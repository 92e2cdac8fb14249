import type { Span } from '../../../text/span.ts';
import { has, hasRole, holdsAt, type Cue } from '../report/cues.ts';
import { isAboutAnotherTime, type Passage, type Report } from '../report/report.ts';
import type { NumberMention } from './mentions.ts';

/** What a grade is the grade of. `aside` is a margin, a metastasis, another time or a definition. */
export type GradeRole = 'overall' | 'dominant' | 'plain' | 'lesser' | 'aside';

export interface Located extends Span {
  readonly passage: Passage;
}

const AFTER_FROM =
  /(?<=\b(?:from|not|was|than|versus|vs\.?)(?: (?:a|an|the|gleason|score|grade|group|stage|of|as)){0,4}[ (]{1,2})/iy;
const THEN_TO = /[^.\n]{0,40}?(?:\bto\b|→|->)[^.\n]{0,24}?\d/iy;
const AFTER_WAS = /(?<=\bwas[^.]{0,24})/iy;
const THEN_REPLACED =
  /[^.\n]{0,30}?\b(?:is|was|has been|should be) (?:\w+ )?(?:changed|corrected|amended|revised|replaced|upgraded|downgraded|incorrect|in error|an? (?:\w+ )?(?:error|mistake|typo))/iy;

/** "From 3+4 to 4+3", "4+3, not 3+4" and "3+4 was corrected". */
export function isRetracted(text: string, { passage, start, end }: Located): boolean {
  if (isAboutAnotherTime(passage.cues, start)) return true;
  if (passage.revision === 0 && !has(passage.cues, 'now')) return false;
  if (holdsAt(THEN_REPLACED, text, end)) return true;
  if (!holdsAt(AFTER_FROM, text, start)) return false;
  return (
    !holdsAt(AFTER_WAS, text, start) ||
    text.lastIndexOf('(', start) > start - 16 ||
    holdsAt(THEN_TO, text, end)
  );
}

/** The cues that describe one grade: those before it in its clause, and a few just after. */
function cuesAround({ passage, start, end }: Located): Cue[] {
  const { cues } = passage;
  const earlier = cues.findLast(
    (cue) => cue.end < start && (cue.kind === 'but' || cue.kind === 'plus'),
  );
  const later = cues.find(
    (cue) =>
      cue.start >= end &&
      ((cue.role === 'joiner' &&
        cue.kind !== 'comma' &&
        cue.kind !== 'open' &&
        cue.kind !== 'close') ||
        cue.kind === 'gleason'),
  );
  const from = earlier?.end ?? passage.start;
  const to = Math.min(later?.start ?? passage.end, end + 32);
  return cues.filter((cue) => cue.start >= from && cue.start < to);
}

function roleIn(cues: readonly Cue[]): GradeRole | undefined {
  if (has(cues, 'overall')) return 'overall';
  const nodule = cues.find(({ kind }) => kind === 'dominant' || kind === 'lesser');
  return nodule && (nodule.kind === 'dominant' ? 'dominant' : 'lesser');
}

const THEN_ELSEWHERE =
  /[^.,;\n]{0,24}?\b(?:at|on|in) (?:the |a |his )?(?:\w+ ){0,2}?(?:margin|biops|ink)/iy;

function isAside(
  text: string,
  mention: Located,
  cues: readonly Cue[],
  isResection: boolean,
): boolean {
  if (isRetracted(text, mention)) return true;
  const before = cues.filter(({ start }) => start < mention.start);
  if (has(before, 'metastasis') && !has(before, 'clear')) return true;
  if (!isResection) return false;
  const subject = before.findLast(
    ({ kind }) =>
      kind === 'margin' || kind === 'biopsy' || kind === 'prostatectomy' || kind === 'now',
  );
  if (subject) return subject.kind === 'margin' || subject.kind === 'biopsy';
  return !has(before, 'tumour') && holdsAt(THEN_ELSEWHERE, text, mention.end);
}

/** A nodule's heading, such as "Dominant nodule:", governs this many lines. */
const HEADING_REACH = 3;

export function roleOf(
  { text, passages }: Report,
  mention: Located,
  isResection: boolean,
): GradeRole {
  const cues = cuesAround(mention);
  if (isAside(text, mention, cues, isResection)) return 'aside';
  const own = roleIn(cues);
  if (own) return own;
  const { index } = mention.passage;
  const above = passages.slice(Math.max(0, index - HEADING_REACH), index).reverse();
  for (const { cues: line } of above) {
    if (has(line, 'plus') || hasRole(line, 'operation')) break;
    const role = has(line, 'detail') ? undefined : roleIn(line);
    if (role) return role;
  }
  return 'plain';
}

const LEGEND_ENTRIES = 4;

/** The stretches in which a report defines the grade groups, one after another. */
export function legendSpans(groups: readonly NumberMention[]): Span[] {
  const spans: Span[] = [];
  groups.forEach((group, index) => {
    const run = groups.slice(index, index + 5).filter(({ value }, offset) => value === offset + 1);
    const last = run.at(-1);
    const isOfCores = run.some(
      ({ passage }) => has(passage.cues, 'side') || has(passage.cues, 'biopsy'),
    );
    if (!last || run.length < LEGEND_ENTRIES || isOfCores) return;
    const start = groups[index - 1]?.passage === group.passage ? group.start : group.passage.start;
    spans.push({ start, end: last.passage.end });
  });
  return spans;
}
