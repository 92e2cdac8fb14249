import type { ReactNode } from 'react';
import type { PatientView } from '../../server/api/patient-schema.ts';
import { formatInstant } from '../lib/format.ts';
import { describeReview } from '../review/verdict-form.tsx';
import { Button } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import type { Open } from './values.tsx';

interface ReviewsPanelProps {
  readonly reviews: PatientView['reviews'];
  readonly onOpen: Open;
}

/** The only way back to a rejected finding. */
export function ReviewsPanel({ reviews, onOpen }: ReviewsPanelProps): ReactNode {
  return (
    <Panel title="Reviewed findings">
      <dl className="facts compact">
        {reviews.map((review) => (
          <div key={review.id}>
            <dt>{review.label}</dt>
            <dd>
              <p>
                <Button look="link" onClick={() => onOpen(review.opens)}>
                  {review.original}
                </Button>{' '}
                · {describeReview(review)}
              </p>
              <small>
                {review.author}, {formatInstant(review.at)}
              </small>
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
