import { listFindings, quoteFindings, type AnyFinding } from '../../../clinical/quotes.ts';
import type { FindingKey } from '../../../extract/findings.ts';
import type { Result } from '../item.ts';

type Range = readonly [low: string | number | null, high: string | number | null];

export function quotedFindings({ item, findings }: Result): [FindingKey, AnyFinding][] {
  return listFindings(quoteFindings(findings ?? {}, item.source?.text ?? ''));
}

export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join('; ');
  if (typeof value !== 'object' || value === null) return String(value);
  const { part, code, site, gleason } = value as Record<string, string | undefined>;
  return part ? `${code} (Part ${part})` : `${site}: ${gleason}`;
}

/** Empty for an exact value. */
export function rangeText(finding: AnyFinding): string {
  const { range } = finding as { range?: Range };
  if (!range) return '';
  const [low, high] = range;
  if (low === null) return `${high} or earlier`;
  return high === null ? `${low} or more` : `${low} to ${high}`;
}
