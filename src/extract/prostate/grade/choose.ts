// The one grade that answers for a report.
import { Term, toKinds } from '../report/kinds.ts';
import { holding, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { isPartLabel } from '../report/sections.ts';
import {
  announcesCorrection,
  authorityOf,
  disagreement,
  highest,
  isRetracted,
  mostAuthoritative,
  preferring,
  revisionOf,
} from '../settle.ts';
import { addsUp, patternsOf } from './mentions.ts';
import { isAside, type Grade } from './roles.ts';
import { siteOf } from './sites.ts';

export interface Choice {
  readonly grade: Grade;
  /** The grades that still stand, one for each core or nodule. */
  readonly standing: readonly Grade[];
  readonly doubt: string | undefined;
}

const BIOPSY = toKinds({ terms: Term.biopsy });
const OF_ONE_NODULE = /\b(?:nodule|focus|lesion|tumou?r \d|left|right)\b/i;
const SITE = /(?:left|right)(?: (?:lateral|medial|anterior|posterior|apex|mid|base)){0,3}/g;

const severityOf = ({ primary, secondary }: Grade): number => (primary + secondary) * 10 + primary;
const isOwn = ({ role }: Grade): boolean => role !== 'aside';
const isOverall = ({ role }: Grade): boolean => role === 'overall';

function samePatterns(one: Grade, other: Grade): boolean {
  return one.primary === other.primary && one.secondary === other.secondary;
}

/** A file can hold the biopsy's report beside the prostatectomy's. */
function findBiopsyPassages({ text, results }: Report): Set<Passage> {
  const passages = new Set<Passage>();
  if (holding(results, BIOPSY).length === 0) return passages;
  let isUnderBiopsy = false;
  for (const passage of results) {
    const { terms } = passage;
    if (terms & (Term.prostatectomy | Term.cystoprostatectomy)) isUnderBiopsy = false;
    else if (terms & Term.biopsy && terms & Term.prostate)
      isUnderBiopsy ||= isPartLabel(text, passage);
    if (isUnderBiopsy) passages.add(passage);
  }
  return passages;
}

/** A first, unqualified grade is the case's own, unless it is of one nodule among others. */
function leaderOf(text: string, rivals: readonly Grade[]): Grade | undefined {
  const opener = rivals[0];
  if (!opener || !OF_ONE_NODULE.test(text.slice(opener.passage.start, opener.start))) return opener;
  return rivals.find(({ role }) => role === 'dominant') ?? highest(rivals, severityOf)[0];
}

function rivalTo(grade: Grade, others: readonly Grade[]): Grade | undefined {
  const { section } = grade.passage;
  const agrees = (other: Grade): boolean => samePatterns(other, grade);
  // Further grades in the diagnosis are further nodules, if the synopsis repeats the first.
  const isRepeated = others.some((other) => agrees(other) && other.passage.section !== section);
  return others.find((other) => {
    if (agrees(other) || (isRepeated && other.passage.section !== 'synopsis')) return false;
    return (
      other.role === grade.role || (other.role === 'dominant' && other.passage.section === section)
    );
  });
}

function unexplainedOriginal(
  { text, passages }: Report,
  grade: Grade,
  grades: readonly Grade[],
): Grade | undefined {
  if (revisionOf(grade) === 0) return undefined;
  const [original] = mostAuthoritative(
    grades.filter((other) => revisionOf(other) < revisionOf(grade)),
  );
  if (!original || samePatterns(original, grade)) return undefined;
  return announcesCorrection(text, passages) ? undefined : original;
}

function chooseAmongDiffering(report: Report, grades: readonly Grade[]): Choice {
  const ofBiopsy = findBiopsyPassages(report);
  const own = preferring(grades, ({ passage }) => !ofBiopsy.has(passage));
  const main = preferring(own, ({ role }) => role !== 'lesser');
  const rivals = highest(preferring(highest(main, revisionOf), isOverall), authorityOf);
  const leader = leaderOf(report.text, rivals) as Grade;
  const grade = rivals.find((one) => samePatterns(one, leader) && addsUp(one)) ?? leader;
  const rival = rivalTo(grade, rivals) ?? unexplainedOriginal(report, grade, main);
  return {
    grade,
    standing: own.filter((one) => revisionOf(one) === revisionOf(grade)),
    doubt: rival && disagreement(grade, `Gleason ${patternsOf(grade)}`, rival, patternsOf(rival)),
  };
}

/** The overall grade, else the dominant nodule's. */
export function chooseForResection(report: Report, all: readonly Grade[]): Choice | undefined {
  const grades = all.filter(isOwn);
  if (grades.length === 0) return undefined;
  const opener = grades[0] as Grade;
  if (grades.length === 1) return { grade: opener, standing: grades, doubt: undefined };
  if (!grades.every((grade) => samePatterns(grade, opener)))
    return chooseAmongDiffering(report, grades);
  const best = mostAuthoritative(grades);
  return { grade: best.find(addsUp) ?? (best[0] as Grade), standing: grades, doubt: undefined };
}

/** "Carcinoma with a positive margin, Gleason 3+4" may grade the whole tumour, if nothing else does. */
export function chooseBesideMargin(report: Report, all: readonly Grade[]): Choice | undefined {
  const grade = all.find((one) => {
    const { first, terms } = one.passage;
    const isOfTumour = first.terms & (Term.tumour | Term.prostate);
    const isBesideMargin = terms & Term.margin && !(terms & Term.biopsy);
    return isOfTumour && isBesideMargin && !isAside(report.text, one, false);
  });
  return (
    grade && {
      grade,
      standing: [],
      doubt: 'The only grade given may be that of the tumour at the margin.',
    }
  );
}

/** The original grades that an addendum replaces: by site, else by the value that it withdraws. */
function findAmended(
  report: Report,
  originals: readonly Grade[],
  all: readonly Grade[],
): readonly Grade[] {
  const { text, passages } = report;
  const addenda = passages
    .filter(({ revision }) => revision > 0)
    .map(({ start, end }) => text.slice(start, end));
  const sites = new Set(addenda.join(' ').toLowerCase().match(SITE));
  const bySite = originals.filter((grade) =>
    sites.has(siteOf(report, grade)?.toLowerCase().match(SITE)?.[0] ?? ''),
  );
  if (bySite.length > 0) return bySite;
  const withdrawn = new Set(
    all.filter((grade) => revisionOf(grade) > 0 && isRetracted(text, grade)).map(patternsOf),
  );
  const byValue = originals.filter((grade) => withdrawn.has(patternsOf(grade)));
  if (byValue.length > 0) return byValue;
  return sites.size === 0 && announcesCorrection(text, passages) ? originals : [];
}

/** The stated overall grade, else the highest core. An amendment to one core leaves the others standing. */
export function chooseForSampling(report: Report, all: readonly Grade[]): Choice | undefined {
  const isFirm = (grade: Grade): boolean =>
    authorityOf(grade) > 1 || isOverall(grade) || revisionOf(grade) > 0;
  const own = preferring(all.filter(isOwn), isFirm);
  const originals = own.filter((grade) => revisionOf(grade) === 0);
  const amended = new Set(originals.length < own.length ? findAmended(report, originals, all) : []);
  const standing = own.filter((grade) => !amended.has(grade));
  const overall = highest(standing.filter(isOverall), revisionOf);

  const worst = highest(overall.length > 0 ? overall : standing, severityOf);
  const grade = worst.find(addsUp) ?? worst[0];
  return grade && { grade, standing, doubt: undefined };
}
