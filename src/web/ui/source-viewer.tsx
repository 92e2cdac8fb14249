import { useEffect, useRef, type ReactNode } from 'react';
import { toSegments, type Span } from './segments.ts';

interface SourceViewerProps {
  readonly text: string;
  readonly spans: readonly Span[];
}

/** A document as plain text, scrolled to its first highlighted words. */
export function SourceViewer({ text, spans }: SourceViewerProps): ReactNode {
  const viewer = useRef<HTMLDivElement>(null);
  const segments = toSegments(text.length, spans);
  const firstStart = segments.find(({ isMarked }) => isMarked)?.start;
  useEffect(() => {
    const box = viewer.current;
    const mark = box?.querySelector('mark');
    box?.scrollTo({ top: mark ? mark.offsetTop - box.clientHeight / 3 : 0 });
  }, [text, firstStart]);
  return (
    <div ref={viewer} className="source" role="document" aria-label="Source text" tabIndex={0}>
      {segments.map(({ start, end, isMarked }) =>
        isMarked ? <mark key={start}>{text.slice(start, end)}</mark> : text.slice(start, end),
      )}
    </div>
  );
}

interface PassageProps {
  readonly quote: { readonly before: string; readonly text: string; readonly after: string };
}

/** Stored words, with a little of their line. */
export function Passage({ quote: { before, text, after } }: PassageProps): ReactNode {
  return (
    <blockquote className="passage">
      {before}
      <mark>{text}</mark>
      {after}
    </blockquote>
  );
}
