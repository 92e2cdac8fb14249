// Where a sentence may end. The search sees many characters, so a table rules out nearly every
// place before the pattern is tried.
import { codeAt, LAST_ASCII } from './characters.ts';
import { anyOf, holdsAt } from './patterns.ts';

const SPEAKER = anyOf(/doctor|dr|clinician|provider|physician|nurse|patient|pt|patient_guest/);
/** One character. */
const POSSIBLE_BREAK = new RegExp(
  anyOf(
    /[.!?](?=[\s,"”)]|$|[A-Z][a-z])/,
    /[\n\r•●▪◦]/,
    // Some exports turn each line break into a comma.
    /,(?=[A-Z][A-Za-z/\s]{1,30}:|(?:Do|Did|Have|How) |(?:DO|DID|HAVE) YOU|(?:do|did|have) you)/,
    String.raw`\s(?=\[${SPEAKER}\]|(?:Doctor|Clinician):)`,
    // A questionnaire on one line.
    /\s(?=(?:Do|Does|Did|Have|Are|How|What|When)\s[a-z])/,
  ),
  'y',
);

enum Lead {
  mark = 1,
  space = 2,
  comma = 4,
}

/** By character, with the last for all beyond ASCII: the kind of break that it may be. */
const LEADS = new Uint8Array(LAST_ASCII + 1);
/** The same, for the kinds that it may follow. */
const FOLLOWS = new Uint8Array(LAST_ASCII + 1).fill(Lead.mark);

function allow(table: Uint8Array, characters: string, lead: Lead): void {
  for (const code of Buffer.from(characters)) table[code] = (table[code] as number) | lead;
}

allow(LEADS, '.!?\n\r\x7f', Lead.mark);
allow(LEADS, ' \t\v\f', Lead.space);
allow(LEADS, ',', Lead.comma);
allow(FOLLOWS, 'ACDHW[', Lead.space);
allow(FOLLOWS, 'ABCDEFGHIJKLMNOPQRSTUVWXYZdh', Lead.comma);

function entryAt(text: string, index: number): number {
  return Math.min(codeAt(text, index), LAST_ASCII);
}

/** The first possible break in `[from, to)`, or -1. */
export function firstPossibleBreak(text: string, from: number, to: number): number {
  for (let at = from, lead = 0; at <= to; at++) {
    const entry = entryAt(text, at);
    if (lead & (FOLLOWS[entry] as number) && holdsAt(POSSIBLE_BREAK, text, at - 1)) return at - 1;
    lead = LEADS[entry] as number;
  }
  return -1;
}

/** The last possible break in `[from, to)`, or -1. */
export function lastPossibleBreak(text: string, from: number, to: number): number {
  for (let at = to - 1, follows = -1; at >= from; at--) {
    const entry = entryAt(text, at);
    if (follows & (LEADS[entry] as number) && holdsAt(POSSIBLE_BREAK, text, at)) return at;
    follows = FOLLOWS[entry] as number;
  }
  return -1;
}
