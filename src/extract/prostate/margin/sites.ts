// The names of the sites at which a margin is positive.
import { holdsAt } from '../../../text/patterns.ts';
import { toFinding, type Finding, type Span } from '../../finding.ts';
import { linesUnder } from '../claims/answers.ts';
import type { Claim } from '../claims/index.ts';
import type { MarginStatus, ProstateFindings } from '../findings.ts';
import { cueAt, firstTerm, NO_CUE, type Cue } from '../report/cues.ts';
import { Term, Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';
import { quote, wordsIn } from '../report/quote.ts';
import type { Report } from '../report/report.ts';
import { withDoubts } from '../review.ts';
import { involvedCues } from './regions.ts';

interface Site {
  readonly name: string;
  readonly passage: Passage;
}

const NAME_OF: ReadonlyMap<string, string> = new Map([
  ['apical', 'apex'],
  ['inferior', 'apex'],
  ['basal', 'base'],
  ['both', 'bilateral'],
  ['urethra', 'urethral'],
  ['vas', 'vas deferens'],
  ['vasa', 'vas deferens'],
  ['deferen', 'vas deferens'],
  ['vesicle', 'seminal vesicle'],
  ['sv', 'seminal vesicle'],
]);
const WITHIN_ONE_NAME = /\w{0,4}[\s-]{0,3}/y;
/** More than a gland has; it bounds the comparison of names. */
const MOST_SITES = 24;

function wordOf(text: string, cue: Cue): string {
  const word = wordsIn(text, cue).toLowerCase();
  return NAME_OF.get(word) ?? word;
}

function joins(text: string, previous: Cue, cue: Cue): boolean {
  return holdsAt(WITHIN_ONE_NAME, text, previous.end) && WITHIN_ONE_NAME.lastIndex >= cue.start;
}

/** Neighbouring words make one name: "left posterior apex". A side alone is none. */
function addSites(
  sites: Site[],
  text: string,
  passage: Passage,
  cues: readonly Cue[],
  isList: boolean,
): void {
  let words: string[] = [];
  let hasSite = false;
  let previous = NO_CUE;
  for (let index = 0; index < cues.length; index++) {
    const cue = cues[index] as Cue;
    if (!(cue.terms & (Term.anySite | Term.side))) continue;
    // "A positive margin and vesicle invasion" does not put the margin at the vesicle.
    if (!isList && cue.terms & Term.vesicle && cueAt(cues, index + 1).terms !== Term.margin)
      continue;
    if (cue.terms & previous.terms & Term.side && !hasSite) {
      words = ['bilateral'];
    } else if (previous !== NO_CUE && joins(text, previous, cue)) {
      const word = wordOf(text, cue);
      if (!words.includes(word)) words.push(word);
    } else {
      if (hasSite) sites.push({ name: words.join(' '), passage });
      words = [wordOf(text, cue)];
      hasSite = false;
    }
    hasSite ||= cue.terms !== Term.side;
    previous = cue;
  }
  if (hasSite) sites.push({ name: words.join(' '), passage });
}

function findSites(report: Report, claims: readonly Claim[]): Site[] {
  const sites: Site[] = [];
  for (const claim of claims.slice(0, MOST_SITES)) {
    const { passage } = claim;
    const { length } = sites;
    if (passage.terms & Term.anySite)
      addSites(sites, report.text, passage, involvedCues(claim), false);
    const margin = sites.length === length && firstTerm(passage, Term.margin);
    if (!margin) continue;
    // "Site: right posterior", on a line below "Margins: involved".
    for (const line of linesUnder(report, passage, margin)) {
      const asksWhere = line.label && line.label.words & Word.detail;
      if (asksWhere && !(line.words & Word.anyVerdict & ~(line.label.words & Word.involved)))
        addSites(sites, report.text, line, line.cues, true);
    }
  }
  return sites.slice(0, MOST_SITES);
}

/** Each site once, by its fullest name: "left apex" stands for "apex" too. */
function isFullest({ name }: Site, index: number, sites: readonly Site[]): boolean {
  return !sites.some((other, at) =>
    other.name === name ? at < index : other.name.endsWith(` ${name}`),
  );
}

export function readSites(
  report: Report,
  { reviewReasons }: Finding<MarginStatus>,
  grounds: readonly Claim[],
): ProstateFindings['marginSites'] {
  const sites = findSites(report, grounds);
  if (sites.length === 0) return undefined;
  const names: string[] = [];
  const quoted: Passage[] = [];
  const evidence: Span[] = [];
  for (const { name, passage } of sites.length > 1 ? sites.filter(isFullest) : sites) {
    names.push(name);
    if (quoted.includes(passage)) continue;
    quoted.push(passage);
    evidence.push(quote(report.text, passage, passage.first.start));
  }
  return withDoubts(toFinding(names, 'stated', evidence), reviewReasons);
}
