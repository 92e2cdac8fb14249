// The core, part or nodule that a grade belongs to.
import { toFinding } from '../../finding.ts';
import type { ProstateFindings } from '../findings.ts';
import { Hint, Term, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { withOwnLetters } from '../report/plain-characters.ts';
import { quote } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { patternsOf, quoteGrade } from './mentions.ts';
import type { Grade, GradeRole } from './roles.ts';

const LONGEST_SITE = 80;
const LINES_ABOVE = 3;
const NOT_THE_SITE =
  /\b(?:prostate(?: gland)?|needle|(?:x ?\d{1,2} )?cores?|biops(?:y|ies)|gleason(?:'s)?|score|grade)\b/gi;
const NODULE_NAMES: ReadonlyMap<GradeRole, string> = new Map([
  ['dominant', 'dominant nodule'],
  ['lesser', 'other nodule'],
]);

function siteInLabel({ text, source }: Report, passage: Passage): string | undefined {
  const { label } = passage;
  if (!label || label.hints & Hint.plus || label.colon.start - passage.start > LONGEST_SITE)
    return undefined;
  const end = label.colon.start;
  const isTableRow = !(label.terms & Term.anyTopic) && (text[end] === '|' || text[end] === '\t');
  if (!isTableRow && !(label.terms & Term.anyPlace & ~Term.prostate)) return undefined;
  const { start } = quote(text, passage);
  const written = withOwnLetters(text.slice(start, end), source.slice(start, end));
  return written
    .replace(NOT_THE_SITE, '')
    .match(/[^\s,]+/g)
    ?.join(' ');
}

/** The site in the label of the grade's own line, or of one just above. */
export function siteOf(report: Report, { passage }: Grade): string | undefined {
  let site = siteInLabel(report, passage);
  const top = Math.max(0, passage.index - LINES_ABOVE);
  for (let index = passage.index - 1; !site && index >= top; index--) {
    const line = report.passages[index] as Passage;
    if (line.hints & Hint.plus || line.heading) return undefined;
    if (!(line.words & Word.anyVerdict)) site = siteInLabel(report, line);
  }
  return site;
}

/** Given when a report grades two or more cores or nodules apart. */
export function gradesBySite(
  report: Report,
  grades: readonly Grade[],
  isResection: boolean,
): ProstateFindings['gleasonBySite'] {
  if (grades.length < 2) return undefined;
  const all: { site: string; grade: Grade }[] = [];
  for (const grade of grades) {
    const nodule = isResection ? NODULE_NAMES.get(grade.role) : undefined;
    const site = grade.role === 'overall' ? undefined : (nodule ?? siteOf(report, grade));
    if (site) all.push({ site, grade });
  }
  if (all.every(({ site }) => site === all[0]?.site)) return undefined;
  const bySite = new Map(all.map((one) => [`${one.site} ${patternsOf(one.grade)}`, one]));
  const sited = [...bySite.values()];
  const sites = sited.map(({ site, grade }) => ({ site, gleason: patternsOf(grade) }));
  return toFinding(
    sites,
    'stated',
    sited.map(({ grade }) => quoteGrade(grade)),
  );
}
