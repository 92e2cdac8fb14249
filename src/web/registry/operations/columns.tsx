import type { OperationsView } from '../../../server/registry/routes/operations.ts';
import { formatInstant, formatPercent, formatWhole } from '../../lib/format.ts';
import { StatusBadge, type Status } from '../../ui/controls.tsx';
import type { Column } from '../../ui/table.tsx';

type Run = OperationsView['runs'][number];
type Card = OperationsView['cards'][number];
type Pending = OperationsView['pendingWrites'][number];

const STATES: Record<Run['state'], Status> = {
  running: { label: 'Running', tone: 'info' },
  done: { label: 'Done', tone: 'good' },
  incomplete: { label: 'Incomplete', tone: 'warning' },
  stopped: { label: 'Stopped', tone: 'warning' },
  failed: { label: 'Failed', tone: 'bad' },
};

const WRITE_PROBLEMS: Readonly<Record<string, string>> = {
  unavailable: 'The FHIR server did not answer. Gleaner will try again.',
  'no-access': 'Gleaner has no valid credentials to write with.',
  refused: 'The FHIR server does not let Gleaner write Observations.',
  rejected: 'The FHIR server rejected an Observation’s content.',
  unconfirmed: 'A reply was lost, and Gleaner is looking the write up.',
};

const counted = (title: string, key: keyof Run['counts']): Column<Run> => ({
  title,
  isNumber: true,
  cell: ({ counts }) => formatWhole(counts[key]),
});

export const RUN_COLUMNS: Column<Run>[] = [
  { title: 'Started', cell: ({ startedAt }) => formatInstant(startedAt) },
  { title: 'Source', cell: ({ source }) => <span className="path">{source}</span> },
  {
    title: 'State',
    cell: ({ state, failure }) => (
      <>
        <StatusBadge {...STATES[state]} />
        <small className="line">{failure}</small>
      </>
    ),
  },
  counted('Documents', 'seen'),
  counted('Read', 'read'),
  counted('Unreadable', 'unreadable'),
  counted('Findings', 'findings'),
  counted('Written', 'written'),
  {
    title: 'Problems',
    cell: ({ counts, problems }) =>
      problems.length === 0 ? (
        formatWhole(counts.problems)
      ) : (
        <details>
          <summary>{formatWhole(counts.problems)}</summary>
          {problems.map(({ where, message }, index) => (
            <small key={index} className="line path">
              {where}: {message}
            </small>
          ))}
        </details>
      ),
  },
];

const answered = (title: string, key: 'accepted' | 'overridden'): Column<Card> => ({
  title,
  isNumber: true,
  cell: (card) => (
    <>
      {formatWhole(card[key])}
      {card.shown > 0 && <small className="line">{formatPercent(card[key] / card.shown)}</small>}
    </>
  ),
});

export const CARD_COLUMNS: Column<Card>[] = [
  { title: 'Card', cell: ({ label }) => label },
  { title: 'Shown', isNumber: true, cell: ({ shown }) => formatWhole(shown) },
  answered('Accepted', 'accepted'),
  answered('Overridden', 'overridden'),
  {
    title: 'Reasons',
    cell: ({ reasons }) =>
      reasons.map(({ label, cards }) => (
        <small key={label} className="line">
          {label}: {formatWhole(cards)}
        </small>
      )),
  },
];

export const PENDING_COLUMNS: Column<Pending>[] = [
  {
    title: 'Why',
    cell: ({ problem }) => (problem ? (WRITE_PROBLEMS[problem] ?? problem) : 'Waiting their turn.'),
  },
  { title: 'Patients', isNumber: true, cell: ({ patients }) => formatWhole(patients) },
];
