import { parseCertificate } from '../../extract/mortality/certificate.ts';

/** Texts that differ only in case, spacing and punctuation have one wording. */
export function wordingOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function partIOf(text: string): string {
  const { partI } = parseCertificate(text);
  return partI.map(({ start, end }) => text.slice(start, end)).join('\n');
}
