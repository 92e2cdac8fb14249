import type { ReactNode } from 'react';
import type { OperationsView } from '../../../server/registry/routes/operations.ts';
import { Button } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { WhenLoaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { Figures, type Figure } from '../parts/figures.tsx';
import { Views } from '../parts/filters.tsx';
import { formatWhole } from '../../lib/format.ts';
import { useView } from '../use-list.ts';
import { usePlace } from '../use-place.ts';
import { CARD_COLUMNS, PENDING_COLUMNS, RUN_COLUMNS } from './columns.tsx';

const PERIODS = ['7', '30', '90'].map((days) => ({ value: days, label: `${days} days` }));

export function Operations(): ReactNode {
  const place = usePlace();
  const filter = { days: place.get('days') ?? '30' };
  const loaded = useView<OperationsView>('operations', filter);
  const runActions = (
    <>
      <Button onClick={loaded.reload}>Refresh</Button>
      <ExportButton file="runs.csv" />
    </>
  );
  return (
    <WhenLoaded loaded={{ ...loaded, data: loaded.latest }}>
      {(view) => (
        <>
          <Figures figures={headlines(view)} />
          <Panel title="Backfill runs" actions={runActions}>
            <Table
              label="Runs"
              columns={RUN_COLUMNS}
              rows={view.runs}
              keyOf={({ id }) => id}
              empty="No backfill has run yet."
            />
          </Panel>
          <Panel title="Cards" actions={<ExportButton file="cards.csv" filter={filter} />}>
            <Views
              label="Period"
              choices={PERIODS}
              value={filter.days}
              onChange={(days) => place.set('days', days)}
            />
            <WhenLoaded loaded={loaded}>
              {({ cards }) => (
                <Table
                  label="Cards by topic"
                  columns={CARD_COLUMNS}
                  rows={cards}
                  keyOf={({ topic }) => topic}
                  empty="No card was shown in this period."
                />
              )}
            </WhenLoaded>
          </Panel>
          <Panel title="Pending writes">
            <Table
              label="Pending writes by reason"
              columns={PENDING_COLUMNS}
              rows={view.pendingWrites}
              keyOf={({ problem }) => problem ?? ''}
              empty={view.writeBack ? 'Every chart is up to date.' : 'Write-back is off.'}
            />
          </Panel>
        </>
      )}
    </WhenLoaded>
  );
}

function headlines({ pendingWrites, jobs }: OperationsView): Figure[] {
  const pending = pendingWrites.reduce((sum, { patients }) => sum + patients, 0);
  return [
    { label: 'Charts waiting for writes', value: formatWhole(pending) },
    { label: 'Jobs waiting', value: formatWhole(jobs.waiting) },
    { label: 'Jobs running', value: formatWhole(jobs.running) },
    { label: 'Jobs failed', value: formatWhole(jobs.failed) },
  ];
}
