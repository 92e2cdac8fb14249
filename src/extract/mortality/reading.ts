import { parseCertificate, type Link } from './certificate.ts';
import { codeNeoplasm, type CodedNeoplasm } from './coding.ts';
import { matchTerms, type Match } from './concepts.ts';
import { createHomonymTest } from './homonyms.ts';
import type { Lexicon } from './lexicon.ts';
import { findNeoplasms } from './neoplasms.ts';
import type { Condition } from './term.ts';

export interface Part {
  readonly links: readonly Link[];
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
  const isHomonym = createHomonymTest(text);
  const readPart = (links: readonly Link[]): Part => {
    const terms = links.map((link) => matchTerms(link.text, link.start, lexicon, isHomonym));
    const neoplasms: CodedNeoplasm[] = [];
    for (const neoplasm of findNeoplasms(terms)) neoplasms.push(...codeNeoplasm(neoplasm));
    return { links, terms, neoplasms };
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
