import type { QuotedFindings } from './quotes.ts';
import type { Bounds } from './smoking/statements.ts';

/** Rounds down, so that 19.96 pack-years never reads as 20. */
export function formatNumber(value: number, decimals = 1): string {
  const scale = 10 ** decimals;
  return String(Math.floor(value * scale + 1e-6) / scale);
}

export function formatBounds({ low, high }: Bounds, decimals = 1): string {
  const from = formatNumber(low, decimals);
  if (high === null) return `at least ${from}`;
  const to = formatNumber(high, decimals);
  return from === to ? from : `${from}–${to}`;
}

export function formatQuitDate({ value, range }: NonNullable<QuotedFindings['quitDate']>): string {
  if (!range) return value;
  const [earliest, latest] = range;
  return earliest ? `${earliest} to ${latest}` : `${latest} or earlier`;
}

/** "T3a" as a pathologist writes it: "ypT3a(m)". */
export function formatStage({ prefix, value, suffix }: NonNullable<QuotedFindings['pT']>): string {
  return `${prefix ?? ''}p${value}${suffix ?? ''}`;
}

/** Any character that is not known to be harmless, two spaces, or a stop that may be in an address. */
const MAY_NEED_ESCAPE = /[^A-Za-z0-9 ,.:;()=+"“”–×-]| {2}|\.[A-Za-z]|[Ww]\./;

/**
 * Makes text inert in Markdown. Beside the markup itself, this breaks the bare URLs and
 * addresses that GitHub's dialect links unasked, with an invisible word joiner.
 */
export function escapeMarkdown(text: string): string {
  if (!MAY_NEED_ESCAPE.test(text)) return text;
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*_[\]<>&|~#!$]/g, '\\$&')
    .replace(/(?<=\w):(?=\/\/)|@|(?<=[a-z0-9])\.(?=[a-z])|(?<=www)\./gi, '$&\u2060');
}
