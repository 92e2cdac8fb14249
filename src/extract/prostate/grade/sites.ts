import { first, has, hasRole } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import type { Located } from './roles.ts';

const LONGEST_SITE = 80;
const LINES_ABOVE = 3;
const NOT_THE_SITE =
  /\b(?:prostate(?: gland)?|needle|cores?|biops(?:y|ies)|gleason(?:['’]s)?|score|grade)\b/gi;

function labelIn(text: string, passage: Passage, before: number): string | undefined {
  const colon = first(passage.cues, 'colon');
  if (!colon || colon.start > before || colon.start - passage.start > LONGEST_SITE)
    return undefined;
  const label = passage.cues.slice(0, passage.cues.indexOf(colon));
  const isPlace = label.some(
    ({ role, kind }) =>
      (role === 'place' && kind !== 'prostate') || kind === 'dominant' || kind === 'lesser',
  );
  const isTableRow = text[colon.start] !== ':' && !hasRole(label, 'topic');
  if (!isPlace && !isTableRow) return undefined;
  const { start } = quote(text, passage, colon.start);
  const words = text.slice(start, colon.start).replace(NOT_THE_SITE, '');
  return (
    words
      .split(/[\s,]+/)
      .filter(Boolean)
      .join(' ') || undefined
  );
}

/** The core, part or nodule that a grade is listed under. */
export function siteOf(
  { text, passages }: Report,
  { passage, start }: Located,
): string | undefined {
  const own = labelIn(text, passage, start);
  if (own) return own;
  for (const line of passages
    .slice(Math.max(0, passage.index - LINES_ABOVE), passage.index)
    .reverse()) {
    if (has(line.cues, 'plus') || line.heading) return undefined;
    const site = hasRole(line.cues, 'verdict') ? undefined : labelIn(text, line, start);
    if (site) return site;
  }
  return undefined;
}
