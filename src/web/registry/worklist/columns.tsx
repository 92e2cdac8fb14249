import type { WorklistView } from '../../../server/registry/routes/worklist.ts';
import { formatDate } from '../../lib/format.ts';
import { Badge, type Tone } from '../../ui/controls.tsx';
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

const OUTCOMES: Record<Patient['outcome'], [string, Tone]> = {
  due: ['Due', 'info'],
  'history-needed': ['History needed', 'warning'],
  'not-eligible': ['Not eligible', 'neutral'],
  'no-history': ['No history', 'neutral'],
  excluded: ['Not now', 'neutral'],
  unchecked: ['Not checked', 'bad'],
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
      cell: ({ outcome, reasons }) => {
        const [label, tone] = OUTCOMES[outcome];
        return (
          <>
            <Badge tone={tone}>{label}</Badge>
            <small className="line">{reasons.map((each) => REASONS[each]).join(', ')}</small>
          </>
        );
      },
    },
    { title: 'Last CT', cell: ({ lastCt }) => dayOrBlank(lastCt) },
    {
      title: 'Next due',
      cell: ({ nextDue, outcome }) => dayOrBlank(nextDue) || (outcome === 'due' ? 'Now' : ''),
    },
    { title: 'Appointment', cell: ({ appointment }) => dayOrBlank(appointment) },
  ];
}
