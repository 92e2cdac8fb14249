import { useState, type ReactNode } from 'react';
import type { QueueView } from '../../../server/registry/routes/reviews.ts';
import { Button } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Empty, Notice, WhenLoaded } from '../../ui/states.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { Views } from '../parts/filters.tsx';
import { RegistrySource } from '../parts/source.tsx';
import { nameOf } from '../parts/subject.tsx';
import { useList } from '../use-list.ts';
import { usePlace } from '../use-place.ts';
import { addressOf, type Item, type Outcome } from './item.tsx';
import { Queue } from './queue.tsx';

const TOPICS = [
  { value: '', label: 'All' },
  { value: 'tobacco', label: 'Smoking' },
  { value: 'prostate', label: 'Prostate' },
  { value: 'death', label: 'Deaths' },
  { value: 'unreadable', label: 'Unreadable' },
];

const OUTCOMES: Record<Outcome, string> = {
  confirm: 'Confirmed',
  correct: 'Corrected',
  reject: 'Rejected',
  dismiss: 'Taken off the queue',
};

export function ReviewQueue(): ReactNode {
  const place = usePlace();
  const filter = { topic: place.get('topic') };
  const list = useList<QueueView>('reviews', filter, 50);
  const [last, setLast] = useState<{ item: Item; outcome: Outcome }>();
  const [reopened, setReopened] = useState<Item>();
  const countOf = (wanted: string): number | undefined =>
    list.latest?.counts
      .filter(({ topic }) => !wanted || topic === wanted)
      .reduce((sum, { items }) => sum + items, 0);
  const finish = (item: Item, outcome: Outcome): void => {
    setLast({ item, outcome });
    list.reload();
  };
  const exports = (
    <>
      <ExportButton file="reviews.csv" filter={filter} />
      <ExportButton file="labels.jsonl">Export reviewed as labels</ExportButton>
    </>
  );
  return (
    <>
      <Panel title="Review queue" actions={exports}>
        <Views
          label="Topic"
          choices={TOPICS.map((each) => ({ ...each, count: countOf(each.value) }))}
          value={filter.topic}
          onChange={(value) => place.set('topic', value)}
        />
        {last && (
          <Notice tone="good">
            {OUTCOMES[last.outcome]}: {last.item.label}, {nameOf(last.item)}.{' '}
            {last.item.finding && (
              <Button look="link" shortcut="u" onClick={() => setReopened(last.item)}>
                Change
              </Button>
            )}
          </Notice>
        )}
        {list.data?.total === 0 && <Empty>Nothing is waiting for review.</Empty>}
      </Panel>
      <WhenLoaded loaded={list}>
        {({ rows }) => <Queue rows={rows} list={list} onDone={finish} />}
      </WhenLoaded>
      {reopened && (
        <RegistrySource
          title={nameOf(reopened)}
          address={addressOf(reopened)}
          onChange={() => {
            setLast(undefined);
            list.reload();
          }}
          onClose={() => setReopened(undefined)}
        />
      )}
    </>
  );
}
