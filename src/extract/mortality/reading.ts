import type { Span } from '../../text/span.ts';
import { parseCertificate } from './certificate.ts';
import { codeNeoplasm, type CodedNeoplasm } from './coding.ts';
import { matchTerms, type Match } from './concepts.ts';
import { withoutHomonyms } from './homonyms.ts';
import type { Lexicon } from './lexicon.ts';
import { findNeoplasms } from './neoplasms.ts';
import type { Condition } from './term.ts';

export interface Part {
  readonly links: readonly Span[];
  /** The words of each link. */
  readonly lines: readonly string[];
  /** The terms of each link. */
  readonly terms: readonly (readonly Match[])[];
  readonly neoplasms: readonly CodedNeoplasm[];
}

export interface Reading {
  readonly partI: Part;
  readonly partII: Part;
}

export interface PlacedCondition extends Match<Condition> {
  readonly link: number;
}

let last: { text: string; lexicon: Lexicon; reading: Reading } | undefined;

/** The rules and the classifier ask for the same certificate in turn, so the last reading is kept. */
export function readCertificate(text: string, lexicon: Lexicon): Reading {
  if (last?.text === text && last.lexicon === lexicon) return last.reading;
  const disambiguate = withoutHomonyms(text);
  const readPart = (links: readonly Span[]): Part => {
    const terms = links.map((link) => matchTerms(text, link, lexicon).map(disambiguate));
    const lines = links.map(({ start, end }) => text.slice(start, end));
    return { links, lines, terms, neoplasms: findNeoplasms(terms).flatMap(codeNeoplasm) };
  };
  const { partI, partII } = parseCertificate(text);
  last = { text, lexicon, reading: { partI: readPart(partI), partII: readPart(partII) } };
  return last.reading;
}

export function conditionsOf({ terms }: Part): PlacedCondition[] {
  const conditions: PlacedCondition[] = [];
  terms.forEach((matches, link) => {
    for (const { term, start, end } of matches) {
      if (term.kind === 'disorder') conditions.push({ term, start, end, link });
    }
  });
  return conditions;
}
