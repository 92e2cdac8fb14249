import type { ReactNode } from 'react';
import type { WorklistView } from '../../../server/registry/routes/worklist.ts';
import { formatCount } from '../../lib/format.ts';
import { Button } from '../../ui/controls.tsx';
import { Notice } from '../../ui/states.tsx';

interface FreshnessProps {
  readonly worklist: WorklistView;
  readonly onRefresh: () => void;
}

/** Says what the rows may lack. They never move by themselves under someone who is working them. */
export function Freshness({ worklist, onRefresh }: FreshnessProps): ReactNode {
  const { isPartial, isFilling, stale } = worklist;
  const refresh = (
    <Button look="link" onClick={onRefresh}>
      Refresh
    </Button>
  );
  if (isFilling) {
    return (
      <Notice>
        A <a href="#operations">backfill</a> is running, so patients and notes may still be missing
        here. {refresh}
      </Notice>
    );
  }
  return (
    <>
      {isPartial && (
        <Notice tone="warning">
          The <a href="#operations">last backfill</a> has not read everything, so a CT, a diagnosis
          or a note may be missing here.
        </Notice>
      )}
      {stale > 0 && (
        <Notice>
          Gleaner is still updating {formatCount(stale, 'patient')}. {refresh}
        </Notice>
      )}
    </>
  );
}
