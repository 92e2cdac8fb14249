import { useState, type ReactNode } from 'react';
import type { CasesView } from '../../../server/registry/routes/quality.ts';
import { formatDate } from '../../lib/format.ts';
import { Badge, StatusBadge, type Status } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { WhenLoaded } from '../../ui/states.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import type { Query } from '../api.ts';
import { ExportButton } from '../parts/export-button.tsx';
import { Pager } from '../parts/pager.tsx';
import { PatientDrawer } from '../parts/patient-drawer.tsx';
import { nameOf, Subject } from '../parts/subject.tsx';
import { useList } from '../use-list.ts';

type Case = CasesView['rows'][number];

const MARGINS: Record<NonNullable<Case['margin']>, Status> = {
  positive: { label: 'Positive', tone: 'bad' },
  negative: { label: 'Negative', tone: 'good' },
  indeterminate: { label: 'Indeterminate', tone: 'neutral' },
};

interface CasesProps {
  readonly filter: Query;
  readonly onChange: () => void;
}

export function Cases({ filter, onChange }: CasesProps): ReactNode {
  const list = useList<CasesView>('cases', filter, 10);
  const [opened, setOpened] = useState<Case>();
  const columns: Column<Case>[] = [
    {
      title: 'Patient',
      cell: (row) => <Subject name={nameOf(row)} facts={[row.mrn]} onOpen={() => setOpened(row)} />,
    },
    { title: 'Date', cell: ({ date }) => formatDate(date) },
    { title: 'Surgeon', cell: ({ surgeon }) => surgeon },
    { title: 'Gleason', cell: ({ gleason }) => gleason },
    { title: 'Grade group', cell: ({ gradeGroup }) => gradeGroup },
    { title: 'Stage', cell: ({ pT, pN }) => [pT && `p${pT}`, pN && `p${pN}`].join(' ').trim() },
    {
      title: 'Margin',
      cell: ({ margin, needsReview }) => (
        <div className="row">
          {margin && <StatusBadge {...MARGINS[margin]} />}
          {needsReview === 1 && <Badge tone="warning">Case needs review</Badge>}
        </div>
      ),
    },
  ];
  const reload = (): void => {
    list.reload();
    onChange();
  };
  return (
    <Panel title="Cases" actions={<ExportButton file="cases.csv" filter={filter} />}>
      <WhenLoaded loaded={list}>
        {({ rows }) => (
          <Table
            label="Prostatectomies"
            columns={columns}
            rows={rows}
            keyOf={(row) => row.patientId}
            empty="No cases."
          />
        )}
      </WhenLoaded>
      <Pager list={list} />
      {opened && (
        <PatientDrawer
          patient={opened}
          subject="prostate"
          onChange={reload}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Panel>
  );
}
