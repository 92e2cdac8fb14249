import type { FindingKey } from '../extract/findings.ts';
import { passagesOf, type AnyFinding, type QuotedFindings } from './quotes.ts';
import type { Source } from './source.ts';

/** What a source says. A structured record or a person's entry has no words to quote. */
export interface Citation {
  readonly source: Source;
  readonly keys: readonly FindingKey[];
  readonly words?: string;
}

/** Cites those of the keys that the source has. */
export function cite(
  { source, findings }: { readonly source: Source; readonly findings: QuotedFindings },
  ...wanted: FindingKey[]
): Citation {
  const keys = wanted.filter((key) => findings[key]);
  const quotes = keys.flatMap((key) => (findings[key] as AnyFinding).evidence);
  return { source, keys, words: passagesOf(quotes) || undefined };
}
