// The core, part or nodule that a grade belongs to.
import { toFinding } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import { has, hasRole, type Cue } from '../report/cues.ts';
import { quote, type Passage, type Report } from '../report/report.ts';
import { patternsOf, quoteGrade } from './mentions.ts';
import type { Grade, GradeRole } from './roles.ts';

const LONGEST_SITE = 80;
const LINES_ABOVE = 3;
const NOT_THE_SITE =
  /\b(?:prostate(?: gland)?|needle|(?:x ?\d{1,2} )?cores?|biops(?:y|ies)|gleason(?:['’]s)?|score|grade)\b/gi;
const NODULE_NAMES: Partial<Record<GradeRole, string>> = {
  dominant: 'dominant nodule',
  lesser: 'other nodule',
};

const isPlace = ({ role, kind }: Cue): boolean => role === 'place' && kind !== 'prostate';

function siteInLabel(text: string, passage: Passage): string | undefined {
  const { label, cues, start } = passage;
  const colon = label && cues[label.length];
  if (!label || !colon || colon.start - start > LONGEST_SITE) return undefined;
  const isTableRow = text[colon.start] !== ':' && !hasRole(label, 'topic');
  if (!isTableRow && !label.some(isPlace)) return undefined;
  const words = text.slice(quote(text, passage).start, colon.start).replace(NOT_THE_SITE, '');
  return (
    words
      .split(/[\s,]+/)
      .filter(Boolean)
      .join(' ') || undefined
  );
}

/** The site in the label of the grade's own line, or of one just above. */
export function siteOf({ text, passages }: Report, { passage }: Grade): string | undefined {
  const own = siteInLabel(text, passage);
  if (own) return own;
  const above = passages.slice(Math.max(0, passage.index - LINES_ABOVE), passage.index);
  for (const line of above.reverse()) {
    if (has(line.cues, 'plus') || line.heading) return undefined;
    const site = hasRole(line.cues, 'verdict') ? undefined : siteInLabel(text, line);
    if (site) return site;
  }
  return undefined;
}

/** Given when a report grades two or more cores or nodules apart. */
export function gradesBySite(
  report: Report,
  grades: readonly Grade[],
  isResection: boolean,
): ProstateFindings['gleasonBySite'] {
  if (grades.length < 2) return undefined;
  const bySite = new Map<string, { site: string; grade: Grade }>();
  for (const grade of grades) {
    const nodule = isResection ? NODULE_NAMES[grade.role] : undefined;
    const site = grade.role === 'overall' ? undefined : (nodule ?? siteOf(report, grade));
    if (site) bySite.set(`${site} ${patternsOf(grade)}`, { site, grade });
  }
  const sited = [...bySite.values()];
  if (new Set(sited.map(({ site }) => site)).size < 2) return undefined;
  const sites = sited.map(({ site, grade }) => ({ site, gleason: patternsOf(grade) }));
  return toFinding(
    sites,
    'stated',
    sited.map(({ grade }) => quoteGrade(grade)),
  );
}
