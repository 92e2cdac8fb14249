// A document that is still in HL7 v2 segments is read as its text, and quoted where that stands.
import { allMatches } from '../text/patterns.ts';
import type { Finding, Span } from './finding.ts';
import type { Findings, SourceText } from './findings.ts';

export interface Unwrapped {
  readonly source: SourceText;
  /** For each character of its text, the offset in the message. Absent for any other document. */
  readonly offsets?: readonly number[];
}

const OPENS_MESSAGE = /^(?:MSH|PID|OBR|OBX)\|/;
const SEGMENT = /[^\r\n]+/g;
/** The observation's name, which is its code if it has no other, and its value. */
const OBSERVATION = /^OBX\|[^|]*\|[^|]*\|(?:[^|^]*\^)?([^|^]*)[^|]*\|[^|]*\|([^|]*)/d;
/** A repeat starts a new line too, but "~5%" is a rough figure. */
const LINE_BREAK = /\\\.br\\|~(?! ?\d+(?:\.\d+)? ?(?:%|[cm]m|pack|p[pky]|year|cig))/g;

export function unwrap(source: SourceText): Unwrapped {
  const { text } = source;
  if (text[3] !== '|' || !OPENS_MESSAGE.test(text)) return { source };
  let plain = '';
  const offsets: number[] = [];
  function add(words: string, at: number, end = ''): void {
    plain += words + end;
    for (let index = 0; index < words.length; index++) offsets.push(at + index);
    for (let index = 0; index < end.length; index++) offsets.push(at + words.length - 1);
  }

  let lastName = '';
  for (const { 0: segment, index } of allMatches(SEGMENT, text)) {
    const observation = OBSERVATION.exec(segment);
    if (!observation) {
      add(segment, index, '\n');
      continue;
    }
    const { 1: name = '', 2: value = '', indices } = observation;
    // The name may be all that tells the history from the diagnosis.
    if (name && name !== lastName) add(name, index + (indices?.[1]?.[0] ?? 0), ':\n');
    lastName = name;
    const at = index + (indices?.[2]?.[0] ?? 0);
    let from = 0;
    for (const mark of allMatches(LINE_BREAK, value)) {
      add(value.slice(from, mark.index), at + from, '\n');
      from = mark.index + mark[0].length;
    }
    add(value.slice(from), at + from, '\n');
  }
  return { source: { ...source, text: plain }, offsets };
}

/** The findings of an unwrapped text, with their evidence in the document as it came. */
export function rewrap(findings: Findings, { offsets }: Unwrapped): Findings {
  if (!offsets) return findings;
  const inMessage = ({ start, end }: Span): Span => ({
    start: offsets[start] as number,
    end: (offsets[end - 1] as number) + 1,
  });
  const entries = Object.entries(findings) as [string, Finding<unknown>][];
  return Object.fromEntries(
    entries.map(([key, finding]) => [
      key,
      { ...finding, evidence: finding.evidence.map(inMessage) },
    ]),
  );
}
