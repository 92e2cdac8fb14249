import { allMatches, endOf } from '../../text/patterns.ts';
import type { Span } from '../../text/span.ts';

export interface Link extends Span {
  readonly text: string;
}

export interface Certificate {
  /** The chain of causes, from the immediate one down. "Due to" inside a line starts a new link. */
  readonly partI: readonly Link[];
  /** Contributing conditions. */
  readonly partII: readonly Link[];
}

const GAP = String.raw`[ \t]{0,8}`;
const LINE_START = String.raw`^[ \t*•-]{0,16}`;
const LABEL_END = String.raw`(?:${GAP}[.):\]-])?`;
/** "Stage Ib", "type II" and "hepatitis (b)" are no labels. Dear, so cheaper tests go before it. */
const NOT_A_GRADE = String.raw`(?<!\b(?:stage|type|grade|class|figo|who|nyha|factor|level|diabetes|mellitus|dm|ckd|hepatitis|influenza|chiari|her)[ :-]{1,3})`;

const ONE = String.raw`(?:part${GAP})?[i1][.,:-]?${GAP}`;
const FULL_LABEL = String.raw`(?=[pi1])(?<![\w.])${NOT_A_GRADE}${ONE}(?:[(\[][a-e][)\]]|[a-e](?=[\s.):-]))`;
const LETTER_LABEL = String.raw`${LINE_START}(?:\(?[a-e][.):](?![a-z]\.| ?(?:coli|diff|difficile)\b)|(?:line|cause|cod) ?[a-e]\b)`;
const INLINE_LETTER = String.raw`(?=\(?[a-e]\))(?<=\s)${NOT_A_GRADE}\(?[a-e]\)`;
const NAMED_LINE = String.raw`\b(?:(?:immediate|underlying|antecedent|primary|direct) )?causes?(?: of death)?${GAP}:`;
const PART_I = String.raw`\bpart${GAP}(?:i|1|one)\b|${LINE_START}(?:i|1(?=[.):]))(?=[\s.):])`;
const CHAIN_LABEL = [FULL_LABEL, LETTER_LABEL, INLINE_LETTER, NAMED_LINE, PART_I].join('|');

const PRINTED_RUBRIC = String.raw`(?: contributing to (?:the )?death)?(?:,? but not [^:\n]{0,90}?(?:part (?:i|1)\b|causing it|cause(?=${GAP}:)))?`;
const OTHER_CONDITIONS = String.raw`\b(?:other (?:significant|contributing|contributory)|significant|contributing|contributory) (?:medical )?(?:conditions?|factors?|causes?)${PRINTED_RUBRIC}`;
const SHORT_HEADING = String.raw`\b(?:contributing|contributory|other conditions?|comorbidities|co-morbidities|osc)${GAP}:`;
const PART_II = String.raw`\bpart${GAP}(?:ii|2|two)\b|${LINE_START}\(?ii(?:${GAP}\([a-e]\)|\b)|${OTHER_CONDITIONS}|${SHORT_HEADING}`;
const NO_DURATION = String.raw`(?! ?(?:min|h|d|w|m|y)(?:ute|our|r|ay|eek|k|onth|th|o|ear)?s?\b)`;
/** Only beside "1a" is a bare "2", or "II" inside a line, known to be a label. */
const BARE_TWO = [
  String.raw`${LINE_START}(?:2|11)(?=[\s.):])${NO_DURATION}`,
  String.raw`(?=ii)(?<=[\s;|])${NOT_A_GRADE}ii(?=[\s.):])`,
  String.raw`(?<= )(?=2[.):]? [a-z][^\n]{0,400}$(?!\n))${NOT_A_GRADE}(?<=\b1\(?[a-e]\b[^\n]{4,200})2${NO_DURATION}`,
].join('|');

const OTHER_FIELD = String.raw`${LINE_START}(?:manner(?: of death)?|(?:place|date|time) of death|name|certifier|occupation|address|autopsy)${GAP}:.*`;

const DUE_TO =
  /\b(?:due to(?: \(?or as a consequence of\)?)?|(?:as a )?(?:consequence|result) of|secondary to|caused by|(?:resulting )?from|following|in the (?:setting|context) of|d\/t|2\/2)(?!\w):?/gi;
const LEADS_TO = /\b(?:leading to|resulting in|causing)\b/gi;

const JOINS_CAUSES = new RegExp(`${DUE_TO.source}|${LEADS_TO.source}`, 'i');
const LETTER = /[a-z]/i;

const NAMES_PART_I = /^\W*(?:part|[i1]\W*[a-e]\b)/i;
const HAS_FULL_LABEL = new RegExp(String.raw`(?:^|\s)(?:${FULL_LABEL})`, 'im');
const LABELS_OF_FORM = toLabelPattern(`${PART_II}|${BARE_TWO}`, '');
/** Without labels, each line of text is a link in the chain. */
const LABELS_OF_PASSAGE = toLabelPattern(PART_II, String.raw`|\n`);

/** No label starts inside a word, and saying so first spares most characters the alternatives. */
function toLabelPattern(partII: string, lineBreak: string): RegExp {
  const labels = `(${partII})|(${CHAIN_LABEL})|${OTHER_FIELD}`;
  return new RegExp(String.raw`(?<!\w)(?:${labels})${LABEL_END}${lineBreak}`, 'gim');
}

export function parseCertificate(text: string): Certificate {
  const partI: Link[] = [];
  const partII: Link[] = [];
  let part = partI;
  let start = 0;
  const labels = HAS_FULL_LABEL.test(text) ? LABELS_OF_FORM : LABELS_OF_PASSAGE;
  for (const { index, 0: label, 1: ofPartII, 2: ofChain } of allMatches(labels, text)) {
    addLinks(part, text.slice(start, index), start);
    start = index + label.length;
    if (ofPartII) part = partII;
    // Letters under Part II number its own conditions.
    if (ofChain && (partI.length === 0 || NAMES_PART_I.test(label))) part = partI;
  }
  addLinks(part, text.slice(start), start);
  return { partI, partII };
}

/** Adds what stands between two labels. */
function addLinks(part: Link[], text: string, start: number): void {
  const entry = toLink(text, start);
  if (!entry) return;
  if (!JOINS_CAUSES.test(entry.text)) {
    part.push(entry);
    return;
  }
  for (const link of splitAt(entry, DUE_TO)) {
    for (const cause of splitAt(link, LEADS_TO).reverse()) part.push(cause);
  }
}

function splitAt({ text, start }: Link, separator: RegExp): Link[] {
  const pieces: (Link | undefined)[] = [];
  let from = 0;
  for (const match of allMatches(separator, text)) {
    pieces.push(toLink(text.slice(from, match.index), start + from));
    from = endOf(match);
  }
  pieces.push(toLink(text.slice(from), start + from));
  return pieces.filter((piece) => piece !== undefined);
}

/** The piece trimmed, if it holds a letter. */
function toLink(piece: string, offset: number): Link | undefined {
  if (!LETTER.test(piece)) return undefined;
  const rest = piece.trimStart();
  const start = offset + piece.length - rest.length;
  const text = rest.trimEnd();
  return { text, start, end: start + text.length };
}
