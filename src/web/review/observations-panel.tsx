import type { ReactNode } from 'react';
import type { ObservationsView, ObservationView } from '../../server/smart/observations.ts';
import { formatDate } from '../lib/format.ts';
import { useLoad } from '../lib/use-load.ts';
import { useReloadWhile } from '../lib/use-reload-while.ts';
import { Badge, Button } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Notice, WhenLoaded } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';

const NOTICES: Partial<Record<ObservationsView['writeBack'], string>> = {
  off: 'Write-back is off, so Gleaner’s findings are shown here but not written to the chart.',
  refused: 'The EHR refused some of Gleaner’s Observations. The findings still count on the cards.',
};

interface ObservationsPanelProps {
  readonly load: () => Promise<ObservationsView>;
  readonly onOpen?: (opens: NonNullable<ObservationView['opens']>) => void;
}

/** What the FHIR server holds. It looks again, ever less often, while Gleaner is writing. */
export function ObservationsPanel({ load, onOpen }: ObservationsPanelProps): ReactNode {
  const loaded = useLoad('observations', load);
  useReloadWhile(loaded, ({ writeBack }) => writeBack === 'pending');

  const columns: Column<ObservationView>[] = [
    { title: 'Observation', cell: ({ label }) => label },
    {
      title: 'Value',
      cell: ({ value, opens, status }) => (
        <>
          {opens && onOpen ? (
            <Button look="link" onClick={() => onOpen(opens)}>
              {value}
            </Button>
          ) : (
            value
          )}{' '}
          {status !== 'final' && <small>{status}</small>}
        </>
      ),
    },
    { title: 'Date', cell: ({ date }) => <span className="unbroken">{formatDate(date)}</span> },
    { title: 'From', cell: ({ isByGleaner }) => (isByGleaner ? 'Gleaner' : 'EHR') },
  ];
  const pending = loaded.data?.writeBack === 'pending' && <Badge tone="info">Update pending</Badge>;
  return (
    <Panel title="Observations in the chart" actions={pending}>
      <WhenLoaded loaded={loaded}>
        {({ writeBack, observations }) => (
          <>
            {NOTICES[writeBack] && <Notice>{NOTICES[writeBack]}</Notice>}
            <Table
              label="Observations"
              columns={columns}
              rows={observations}
              keyOf={({ id }) => id}
              empty="The chart has no smoking or prostate Observations."
            />
          </>
        )}
      </WhenLoaded>
    </Panel>
  );
}
