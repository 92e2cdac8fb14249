import type { Finding, Span } from '../extract/finding.ts';
import type { FindingKey, Findings } from '../extract/findings.ts';

/** The words that a value came from, with a little of the line on either side. */
export interface Quote extends Span {
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

/** A finding that can be shown without its document. */
export type Quoted<Found> = Omit<Found, 'evidence'> & {
  /** Empty only for a structured record or a person's entry. */
  readonly evidence: readonly Quote[];
  /** Who confirmed or corrected it. */
  readonly reviewedBy?: string;
};

export type QuotedFindings = { readonly [Key in FindingKey]?: Quoted<NonNullable<Findings[Key]>> };
export type AnyFinding = Quoted<Finding<unknown>>;

// The store keeps passages, never whole documents.
const CONTEXT_LENGTH = 60;
const MAX_QUOTE_LENGTH = 300;
const MAX_QUOTES = 12;
const MAX_JOINED_GAP = 25;

export function quoteFindings(findings: Findings, text: string): QuotedFindings {
  const quoted: Record<string, AnyFinding> = {};
  for (const key in findings) {
    const finding: Finding<unknown> | undefined = findings[key as FindingKey];
    if (!finding) continue;
    const evidence = finding.evidence.slice(0, MAX_QUOTES).map((span) => quote(span, text));
    quoted[key] = { ...finding, evidence };
  }
  return quoted;
}

export function listFindings(findings: QuotedFindings): [FindingKey, AnyFinding][] {
  const listed: [FindingKey, AnyFinding][] = [];
  for (const key in findings) {
    const finding = findings[key as FindingKey];
    if (finding) listed.push([key as FindingKey, finding]);
  }
  return listed;
}

export function keepFindings(
  findings: QuotedFindings,
  keep: (key: FindingKey, finding: AnyFinding) => boolean,
): QuotedFindings {
  const kept: Record<string, AnyFinding> = {};
  for (const [key, finding] of listFindings(findings)) if (keep(key, finding)) kept[key] = finding;
  return kept;
}

/** All of a finding's quotes on one line. */
export function wordsOf(finding: AnyFinding): string {
  return passagesOf(finding.evidence);
}

/** Quotes from one text on one line, in order. Those that overlap or nearly touch become one. */
export function passagesOf(quotes: readonly Quote[]): string {
  const passages: Quote[] = [];
  for (const next of quotes.toSorted((a, b) => a.start - b.start)) {
    const last = passages.at(-1);
    const joined = last && join(last, next);
    if (joined) passages[passages.length - 1] = joined;
    else passages.push(next);
  }
  return [...new Set(passages.map(toLine))].join(' … ');
}

function join(first: Quote, next: Quote): Quote | undefined {
  if (next.end <= first.end) return first;
  const gap = next.start - first.end;
  const isWhole = first.text.length === first.end - first.start;
  if (!isWhole || gap > Math.min(MAX_JOINED_GAP, first.after.length)) return undefined;
  const rest = gap < 0 ? next.text.slice(-gap) : first.after.slice(0, gap) + next.text;
  return { ...first, end: next.end, text: first.text + rest, after: next.after };
}

function toLine({ text, after }: Quote): string {
  const endsInBracket = text.lastIndexOf('(') > text.lastIndexOf(')') && after.startsWith(')');
  return `${text}${endsInBracket ? ')' : ''}`.replace(/\s+/g, ' ').trim();
}

function quote({ start, end }: Span, text: string): Quote {
  const shownEnd = Math.min(end, start + MAX_QUOTE_LENGTH);
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(shownEnd, shownEnd + CONTEXT_LENGTH);
  const lineEnd = after.indexOf('\n');
  return {
    start,
    end,
    before: before.slice(before.lastIndexOf('\n') + 1),
    text: text.slice(start, shownEnd),
    after: lineEnd < 0 ? after : after.slice(0, lineEnd),
  };
}
