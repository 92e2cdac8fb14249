import { useState, type ReactNode } from 'react';
import type { DeathsView } from '../../../server/registry/routes/deaths.ts';
import { formatCount, formatDate } from '../../lib/format.ts';
import { Badge } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Empty, Loading, WhenLoaded } from '../../ui/states.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { CountChart } from '../parts/count-chart.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { Select, Views } from '../parts/filters.tsx';
import { Pager } from '../parts/pager.tsx';
import { Subject } from '../parts/subject.tsx';
import { useList, type LoadedView } from '../use-list.ts';
import { usePlace } from '../use-place.ts';
import { CertificateDrawer, subjectOf, type Death } from './certificate.tsx';
import { Upload } from './upload.tsx';

const VIEWS = [
  { value: 'cancer', label: 'Cancer deaths' },
  { value: 'mentioned', label: 'Cancer only mentioned' },
  { value: 'other', label: 'Other deaths' },
  { value: 'all', label: 'All' },
] as const;

/** Never both at once: a death may be in each, and nothing links the two. */
const ORIGINS = [
  { value: 'charts', label: 'Charts' },
  { value: 'uploads', label: 'All uploads' },
];

const CAUSES: Record<Death['verdict'], string> = {
  cancer: 'A neoplasm, not coded',
  mentioned: 'Not a neoplasm',
  other: 'Not a neoplasm',
  unknown: 'Unknown',
};

export default function CancerDeaths(): ReactNode {
  const place = usePlace();
  const filter = { view: place.get('view') ?? 'cancer', batch: place.get('batch') ?? 'charts' };
  const list = useList<DeathsView>('deaths', filter);
  const [opened, setOpened] = useState<Death>();
  const { counts, batches = [] } = list.latest ?? {};
  const showBatch = (batch: string | undefined): void => {
    place.set('batch', batch);
    list.reload();
  };
  return (
    <>
      <div className="columns level">
        <Panel title="Commonest underlying causes">
          <Causes list={list} />
        </Panel>
        <Upload batch={batches.find(({ id }) => id === filter.batch)} onChange={showBatch} />
      </div>
      <Panel title="Certificates" actions={<ExportButton file="deaths.csv" filter={filter} />}>
        <div className="row spread bottom">
          <Views
            label="View"
            choices={VIEWS.map((each) => ({ ...each, count: counts?.[each.value] }))}
            value={filter.view}
            onChange={(value) => place.set('view', value)}
          />
          <Select
            label="From"
            choices={[...ORIGINS, ...batches.map(({ id, name }) => ({ value: id, label: name }))]}
            value={filter.batch}
            onChange={(value) => place.set('batch', value)}
          />
        </div>
        <WhenLoaded loaded={list}>
          {({ rows }) => (
            <Table
              label="Deaths"
              columns={columns(setOpened)}
              rows={rows}
              keyOf={(row) => row.reference}
              empty="No certificate is in this view."
            />
          )}
        </WhenLoaded>
        <Pager list={list} />
      </Panel>
      {opened && (
        <CertificateDrawer
          death={opened}
          onChange={list.reload}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

function Causes({ list }: { readonly list: LoadedView<DeathsView> }): ReactNode {
  if (list.error) return <Empty>The figures could not be loaded.</Empty>;
  if (!list.latest) return <Loading />;
  const { codes, needsReview } = list.latest;
  const counts = codes.map(({ code, deaths }) => ({ label: code, count: deaths }));
  return (
    <>
      {counts.length === 0 && <Empty>No cancer death has been coded yet.</Empty>}
      {counts.length > 0 && <CountChart label="Deaths by ICD-10 category" counts={counts} />}
      {needsReview > 0 && (
        <small>
          This leaves out {formatCount(needsReview, 'certificate')} in the{' '}
          <a href="#reviews?topic=death">review queue</a>.
        </small>
      )}
    </>
  );
}

function columns(open: (death: Death) => void): Column<Death>[] {
  return [
    {
      title: 'Deceased',
      cell: (row) => (
        <Subject name={subjectOf(row)} facts={[row.mrn, row.file]} onOpen={() => open(row)} />
      ),
    },
    { title: 'Date', cell: ({ date }) => formatDate(date) },
    {
      title: 'Underlying cause',
      cell: ({ code, verdict, needsReview }) => (
        <div className="row">
          {code ? <b>{code}</b> : CAUSES[verdict]}
          {needsReview === 1 && <Badge tone="warning">Needs review</Badge>}
        </div>
      ),
    },
    { title: 'Other neoplasms', cell: ({ mentions }) => mentions.replaceAll(' ', ', ') },
    { title: 'From the words', cell: ({ words }) => words },
  ];
}
