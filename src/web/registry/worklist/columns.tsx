import type { WorklistView } from '../../../server/registry/routes/worklist.ts';
import { formatDate } from '../../lib/format.ts';
import { StatusBadge, type Status } from '../../ui/controls.tsx';
import type { Column } from '../../ui/table.tsx';
import { nameOf, Subject } from '../parts/subject.tsx';

export type Patient = WorklistView['rows'][number];

const STATUSES: Record<Patient['status'], string> = {
  current: 'Current',
  former: 'Former',
  never: 'Never',
  smoker: 'Has smoked',
  unknown: 'Unknown',
};

const OUTCOMES: Record<Patient['outcome'], Status> = {
  due: { label: 'Due', tone: 'info' },
  'history-needed': { label: 'History needed', tone: 'warning' },
  'not-eligible': { label: 'Not eligible', tone: 'neutral' },
  'no-history': { label: 'No history', tone: 'neutral' },
  excluded: { label: 'Not now', tone: 'neutral' },
  unchecked: { label: 'Not checked', tone: 'bad' },
};

const REASONS: Readonly<Record<string, string>> = {
  deceased: 'has died',
  'too-young': 'under the age range',
  'too-old': 'over the age range',
  hospice: 'in hospice',
  'lung-cancer': 'has lung cancer',
  'on-order': 'CT on order',
  'recent-ct': 'CT in the last year',
  'smoking-status': 'unread documents',
  'pack-years': 'pack-years',
  'quit-date': 'quit date',
  'birth-date': 'date of birth',
  review: 'a finding needs review',
  'never-smoked': 'never smoked',
  'few-pack-years': 'too few pack-years',
  'quit-long-ago': 'quit too long ago',
};

const dayOrBlank = (day: string | null): string => (day ? formatDate(day) : '');

export function worklistColumns(open: (patient: Patient) => void): Column<Patient>[] {
  return [
    {
      title: 'Patient',
      cell: (row) => (
        <Subject
          name={nameOf(row)}
          facts={[row.mrn, row.birthDate && `born ${formatDate(row.birthDate)}`]}
          onOpen={() => open(row)}
        />
      ),
    },
    { title: 'Smoking', cell: ({ status }) => STATUSES[status] },
    { title: 'Pack-years', cell: ({ packYears }) => packYears },
    { title: 'Quit', cell: ({ quitDate }) => quitDate },
    {
      title: 'Screening',
      cell: ({ outcome, reasons }) => (
        <>
          <StatusBadge {...OUTCOMES[outcome]} />
          <small className="line">{reasons.map((each) => REASONS[each]).join(', ')}</small>
        </>
      ),
    },
    { title: 'Last CT', cell: ({ lastCt }) => dayOrBlank(lastCt) },
    {
      title: 'Next due',
      cell: ({ nextDue, outcome }) => dayOrBlank(nextDue) || (outcome === 'due' ? 'Now' : ''),
    },
    { title: 'Appointment', cell: ({ appointment }) => dayOrBlank(appointment) },
  ];
}
