export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Segment extends Span {
  readonly isMarked: boolean;
}

/** Cuts a text of this length into plain and marked runs. Spans may overlap, in any order. */
export function toSegments(length: number, spans: readonly Span[]): Segment[] {
  const segments: Segment[] = [];
  let reached = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(span.start, reached);
    const end = Math.min(span.end, length);
    if (end <= start) continue;
    if (start > reached) segments.push({ start: reached, end: start, isMarked: false });
    segments.push({ start, end, isMarked: true });
    reached = end;
  }
  if (reached < length) segments.push({ start: reached, end: length, isMarked: false });
  return segments;
}
