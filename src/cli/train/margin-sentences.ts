import type { Span } from '../../text/span.ts';

export function marginSentences(text: string): Span[] {
  return [...text.matchAll(/[^.\n]+/g)]
    .filter(([sentence]) => /margin|\bink/i.test(sentence))
    .map(({ index, 0: sentence }) => ({ start: index, end: index + sentence.length }));
}
