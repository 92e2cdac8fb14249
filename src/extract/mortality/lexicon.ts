export interface Term {
  readonly id: string;
  readonly name: string;
  readonly kind: 'site' | 'morphology';
}

export interface Lexicon {
  readonly terms: ReadonlyMap<string, Term>;
  /** Changes whenever a site's own term list does. */
  readonly fingerprint?: string;
}

const MORPHOLOGIES = ['cancer', 'carcinoma', 'adenocarcinoma', 'lymphoma', 'leukemia', 'melanoma'];

export function shippedLexicon(): Lexicon {
  return {
    terms: new Map(MORPHOLOGIES.map((name) => [name, { id: name, name, kind: 'morphology' }])),
  };
}
