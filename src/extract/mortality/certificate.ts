import type { Span } from '../../text/span.ts';

export interface Certificate {
  /** The chain of causes, from the immediate one down. */
  readonly partI: readonly Span[];
  /** Contributing conditions. */
  readonly partII: readonly Span[];
}

const PART_II = /^\s*(?:part\s+)?II\b|\b(?:other significant conditions|contributing:)/im;

export function parseCertificate(text: string): Certificate {
  const boundary = PART_II.exec(text)?.index ?? text.length;
  const partI = [...text.slice(0, boundary).matchAll(/\S.*/g)].map(({ index, 0: line }) => ({
    start: index,
    end: index + line.length,
  }));
  return { partI, partII: boundary < text.length ? [{ start: boundary, end: text.length }] : [] };
}
