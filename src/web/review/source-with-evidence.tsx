import type { ReactNode } from 'react';
import type { SourceView } from '../../server/api/finding-schema.ts';
import { formatDate } from '../lib/format.ts';
import { Passage, SourceViewer } from '../ui/source-viewer.tsx';
import { Notice } from '../ui/states.tsx';

/** A document with one finding's words highlighted, or its stored passages when it cannot be had. */
export function SourceWithEvidence({ source }: { readonly source: SourceView }): ReactNode {
  const { title, reference, date, text, problem, hasChanged, finding } = source;
  const evidence = finding?.evidence ?? [];
  return (
    <>
      <h3>
        {title ?? reference} {date && <small>{formatDate(date)}</small>}
      </h3>
      {hasChanged && (
        <Notice tone="warning">This document has changed, and Gleaner has read it again.</Notice>
      )}
      {problem && (
        <Notice tone="warning">
          {text === undefined ? 'The document cannot be shown.' : 'A part is missing.'} {problem}
        </Notice>
      )}
      {text === undefined ? (
        evidence.map((quote, index) => <Passage key={index} quote={quote} />)
      ) : (
        <SourceViewer text={text} spans={evidence} />
      )}
    </>
  );
}
