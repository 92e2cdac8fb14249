import type { ReactNode } from 'react';
import type { Opens, Origin, StatementView } from '../../server/api/patient-schema.ts';
import { formatDate } from '../lib/format.ts';
import { Badge, Button } from '../ui/controls.tsx';

export type Open = (opens: Opens) => void;

interface ValueProps {
  readonly value: StatementView['values'][number];
  readonly onOpen: Open;
}

/** A value, which opens its source when it has one. */
export function Value({ value, onOpen }: ValueProps): ReactNode {
  const { label, text, opens, needsReview, reviewedBy, basis } = value;
  return (
    <span className="value">
      {opens ? (
        <Button look="link" aria-label={`${label}: ${text}`} onClick={() => onOpen(opens)}>
          {text}
        </Button>
      ) : (
        <span>{text}</span>
      )}
      {basis === 'derived' && <small>derived</small>}
      {needsReview && <Badge tone="warning">Needs review</Badge>}
      {reviewedBy && <Badge tone="good">Reviewed</Badge>}
    </span>
  );
}

export function nameOrigin({ type, label }: Origin): string {
  return { document: label ?? 'Document', record: 'Chart record', person: `Set by ${label}` }[type];
}

export function describeOrigin(origin: Origin): string {
  return `${nameOrigin(origin)}, ${formatDate(origin.date)}`;
}
