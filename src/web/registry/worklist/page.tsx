import { useEffect, useState, type ReactNode } from 'react';
import type { WorklistView } from '../../../server/registry/routes/worklist.ts';
import { Field } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Notice, WhenLoaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { Select, Views } from '../parts/filters.tsx';
import { Pager } from '../parts/pager.tsx';
import { PatientDrawer } from '../parts/patient-drawer.tsx';
import { useList } from '../use-list.ts';
import { usePlace } from '../use-place.ts';
import { worklistColumns, type Patient } from './columns.tsx';
import { Freshness } from './freshness.tsx';

const VIEWS = [
  { value: 'due', label: 'Due', order: 'name' },
  { value: 'history-needed', label: 'History needed', order: 'name' },
  { value: 'unchecked', label: 'Not checked', order: 'pack-years' },
  { value: 'screened', label: 'Due later', order: 'next-due' },
  { value: 'cessation', label: 'Smokers with an appointment', order: 'appointment' },
  { value: 'ever-smoked', label: 'Ever smoked', order: 'name' },
  { value: 'all', label: 'Everyone', order: 'name' },
] as const;

const ORDERS = [
  { value: 'name', label: 'Family name' },
  { value: 'pack-years', label: 'Pack-years' },
  { value: 'next-due', label: 'Next due' },
  { value: 'appointment', label: 'Appointment' },
];

const TYPING_PAUSE_MS = 250;

export function Worklist(): ReactNode {
  const place = usePlace();
  const view = VIEWS.find(({ value }) => value === place.get('view')) ?? VIEWS[0];
  const order = place.get('order') ?? view.order;
  // Not in the address, so that no name stays in the browser's history.
  const [typed, setTyped] = useState('');
  const search = useSettled(typed.trim()) || undefined;
  const filter = { view: view.value, order, search };
  const list = useList<WorklistView>('worklist', filter);
  const [opened, setOpened] = useState<Patient>();
  const { counts, guideline } = list.latest ?? {};
  const offered = VIEWS.filter(
    ({ value }) => value !== 'unchecked' || counts?.unchecked || value === view.value,
  );

  const whyEmpty = (): string => {
    if (counts?.all === 0) return 'No patients yet. Each appears after a hook call or a backfill.';
    return search ? 'Nobody in this view matches the search.' : 'Nobody is in this view.';
  };
  return (
    <Panel
      title={<>Tobacco registry and screening worklist {guideline && <small>{guideline}</small>}</>}
      actions={<ExportButton file="worklist.csv" filter={filter} />}
    >
      <Views
        label="View"
        choices={offered.map((each) => ({ ...each, count: counts?.[each.value] }))}
        value={view.value}
        onChange={(value) => place.set('view', value)}
      />
      <div className="row bottom">
        <Field label="Name or record number">
          <input
            type="search"
            maxLength={100}
            autoComplete="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
        <Select
          label="Sort by"
          choices={ORDERS}
          value={order}
          onChange={(value) => place.set('order', value)}
        />
      </div>
      {view.value === 'unchecked' && (
        <Notice tone="warning">
          The EHR has not given Gleaner these patients’ diagnoses, CTs or orders, so there is no
          decision. Check each chart, and ask whoever runs Gleaner for a backfill.
        </Notice>
      )}
      {list.latest && <Freshness worklist={list.latest} onRefresh={list.reload} />}
      <WhenLoaded loaded={list}>
        {({ rows }) => (
          <Table
            label="Patients"
            columns={worklistColumns(setOpened)}
            rows={rows}
            keyOf={(row) => row.patientId}
            empty={whyEmpty()}
          />
        )}
      </WhenLoaded>
      <Pager list={list} />
      {opened && (
        <PatientDrawer
          patient={opened}
          subject="screening"
          onChange={list.reload}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Panel>
  );
}

/** The text, once typing has paused. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
