import { useState, type ReactNode } from 'react';
import type {
  FindingView,
  ReviewView,
  SourceView,
  VerdictBody,
} from '../../server/api/finding-schema.ts';
import { formatInstant } from '../lib/format.ts';
import { useAction } from '../lib/use-action.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { ValueForm } from './value-form.tsx';

interface VerdictFormProps {
  readonly source: SourceView;
  readonly finding: FindingView;
  readonly save: (verdict: VerdictBody) => Promise<unknown>;
  readonly hasShortcuts?: boolean;
}

/** What was read, and the buttons that confirm, correct or reject it. */
export function VerdictForm({ source, finding, save, hasShortcuts }: VerdictFormProps): ReactNode {
  const { reference, textHash = '', input, review } = source;
  const [isCorrecting, setCorrecting] = useState(false);
  const { run, isBusy, error } = useAction();
  const give = (action: VerdictBody['action'], value?: VerdictBody['value']): void =>
    run(() => save({ action, reference, key: finding.key, textHash, value }));
  const shortcut = (letter: string): string | undefined => (hasShortcuts ? letter : undefined);
  return (
    <div className="stack">
      <div className="stack tight">
        <p className="row">
          <span>
            {describeBasis(finding)} <strong>{finding.text}</strong>
          </span>
          {finding.needsReview && !review && <Badge tone="warning">Needs review</Badge>}
        </p>
        {!review && finding.reviewReasons?.map((reason) => <small key={reason}>{reason}</small>)}
        {review && (
          <Notice>
            {describeReview(review)} by {review.author}, {formatInstant(review.at)}.
          </Notice>
        )}
      </div>
      {isCorrecting && input ? (
        <ValueForm
          input={input}
          isBusy={isBusy}
          onSave={(value) => give('correct', value)}
          onCancel={() => setCorrecting(false)}
        />
      ) : (
        <div className="row">
          <Button
            look="primary"
            disabled={isBusy}
            shortcut={shortcut('c')}
            onClick={() => give('confirm')}
          >
            {review && review.action !== 'confirm' ? `Restore ${finding.text}` : 'Confirm'}
          </Button>
          {input && (
            <Button shortcut={shortcut('e')} onClick={() => setCorrecting(true)}>
              Correct
            </Button>
          )}
          <Button
            look="danger"
            disabled={isBusy}
            shortcut={shortcut('r')}
            onClick={() => give('reject')}
          >
            Reject
          </Button>
        </div>
      )}
      <Failure error={error} />
    </div>
  );
}

function describeBasis({ basis, reviewedBy }: FindingView): string {
  if (basis === 'derived') return 'Worked out as';
  return reviewedBy ? 'Entered as' : 'Read as';
}

export function describeReview({ action, text, isAdded }: ReviewView): string {
  if (isAdded) return 'Added';
  return { confirm: 'Confirmed', correct: `Corrected to ${text}`, reject: 'Rejected' }[action];
}
