import type { ReactNode } from 'react';
import type { VerdictBody } from '../../../server/api/finding-schema.ts';
import type { QueueView } from '../../../server/registry/routes/reviews.ts';
import { useAction } from '../../lib/use-action.ts';
import { SourceWithEvidence } from '../../review/source-with-evidence.tsx';
import { VerdictForm } from '../../review/verdict-form.tsx';
import { Button } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Failure, Notice, WhenLoaded } from '../../ui/states.tsx';
import { call } from '../api.ts';
import { saveVerdict, useSource, type SourceAddress } from '../parts/source.tsx';
import { nameWithMrn } from '../parts/subject.tsx';

export type Item = QueueView['rows'][number];
export type Outcome = VerdictBody['action'] | 'dismiss';

interface ItemProps {
  readonly item: Item;
  readonly onDone: (outcome: Outcome) => void;
}

export function addressOf({ patientId, reference, finding }: Item): SourceAddress {
  return { patientId: patientId ?? undefined, reference, key: finding ?? undefined };
}

/** One item of the queue beside its source. */
export function ItemPanel({ item, onDone }: ItemProps): ReactNode {
  const address = addressOf(item);
  const loaded = useSource(address);
  const save = async (verdict: VerdictBody): Promise<void> => {
    await saveVerdict(address, verdict);
    onDone(verdict.action);
  };
  const subject = <small>{nameWithMrn(item)}</small>;
  return (
    <Panel
      title={
        <>
          {item.label} {subject}
        </>
      }
    >
      <WhenLoaded loaded={loaded}>
        {(source) => (
          <>
            {source.finding && !source.finding.needsReview && (
              <Notice tone="warning">{item.reason}</Notice>
            )}
            {source.finding && (
              <VerdictForm source={source} finding={source.finding} save={save} hasShortcuts />
            )}
            {!item.finding && <Dismissal item={item} onDone={onDone} />}
            <SourceWithEvidence source={source} />
          </>
        )}
      </WhenLoaded>
    </Panel>
  );
}

function Dismissal({ item, onDone }: ItemProps): ReactNode {
  const { run, isBusy, error } = useAction();
  const dismiss = async (): Promise<void> => {
    await call('dismissals', { body: addressOf(item) });
    onDone('dismiss');
  };
  return (
    <>
      <p>
        Open <code>{item.reference}</code> in the EHR. Until Gleaner can read it, cards say that the
        chart has an unread document.
      </p>
      <div className="row">
        <Button disabled={isBusy} shortcut="d" onClick={() => run(dismiss)}>
          Take off the queue
        </Button>
      </div>
      <Failure error={error} />
    </>
  );
}
