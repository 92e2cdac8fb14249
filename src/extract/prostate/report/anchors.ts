// The search that turns away most documents before any of them is parsed.
import { allMatches } from '../../../text/patterns.ts';
import type { Anchors } from '../../anchors.ts';
import type { SourceText } from '../../findings.ts';

/** OCR of some typefaces puts spaces inside every word. */
const ANCHOR = /p ?r ?o ?s ?t ?a ?t|gleason/gi;
/** A grade, a specimen or a cancer. "The prostate is enlarged" stands beside none. */
const GROUNDS =
  /gleason|group|isup|[3-5] ?\+|carcinoma|ectom|radical|seminal|r[ar]l?[pl]\b|biops|bx|core|needle|resection|\btur|lep\b|enucleat|morcellat|chip|curett/i;
const REACH = 80;

/** No laboratory heads a section so. */
const OF_A_VISIT =
  /(?:chief complaint|review of systems|physical exam(?:ination)?|social history|hospital course|vital signs|estimated blood loss|\bhx(?<=^cc:[^]{0,200}hx)) ?:/gi;
/** A graded text is parsed unless it has this many such headings, and no word of a laboratory. */
const FEWEST_VISIT_HEADINGS = 3;
const OF_A_LABORATORY =
  /gross(?: desc| exam| ?:)|microscop|synoptic|specimen|accession|(?:final|patholog\w+) diagnos/i;

function hasGrounds(text: string): boolean {
  ANCHOR.lastIndex = 0;
  while (ANCHOR.test(text)) {
    const end = ANCHOR.lastIndex;
    const around = text.slice(Math.max(0, end - REACH), end + REACH);
    if (GROUNDS.test(around) || GROUNDS.test(around.replaceAll(' ', ''))) return true;
  }
  return text.includes('TURP');
}

export function mayGiveFindings({ text, kind }: SourceText, anchors: Anchors): boolean {
  if (!anchors.namesProstate) return false;
  if (kind) return kind === 'pathology' && (text.search(ANCHOR) >= 0 || text.includes('TURP'));
  if (!anchors.namesGleason) return hasGrounds(text) && text.search(OF_A_VISIT) < 0;
  // Nearly every report is graded, and is spared the last search.
  return OF_A_LABORATORY.test(text) || allMatches(OF_A_VISIT, text).length < FEWEST_VISIT_HEADINGS;
}
