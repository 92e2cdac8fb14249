import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { PatientView, StatementView } from '../../server/api/patient-schema.ts';
import { formatCount, formatDate } from '../lib/format.ts';
import { useAction } from '../lib/use-action.ts';
import { Button } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Failure } from '../ui/states.tsx';
import { nameOrigin, Value, type Open } from './values.tsx';

// The charting library is most of the app's weight, and the decision must not wait for it.
const PackYearsChart = lazy(() => import('./pack-years-chart.tsx'));
const SHOWN_AT_FIRST = 6;

interface SmokingPanelProps {
  readonly view: PatientView;
  readonly onOpen: Open;
  readonly onEnter: () => void;
  readonly withdraw: (entryId: string) => Promise<void>;
}

export function SmokingPanel({ view, onOpen, onEnter, withdraw }: SmokingPanelProps): ReactNode {
  const { smoking, screening, today } = view;
  const { statements } = smoking;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? statements : statements.slice(0, SHOWN_AT_FIRST);
  const hasTotals = statements.some(({ packYears, origin }) => packYears && origin.date);
  const enter = (
    <Button look={screening.outcome === 'history-needed' ? 'primary' : 'plain'} onClick={onEnter}>
      Enter a history
    </Button>
  );
  return (
    <Panel title="Smoking history" actions={enter}>
      {hasTotals && (
        <div className="pack-years">
          <Suspense>
            <PackYearsChart smoking={smoking} threshold={screening.minPackYears} today={today} />
          </Suspense>
        </div>
      )}
      {statements.length === 0 ? (
        <Empty>Nothing that Gleaner has read speaks of smoking.</Empty>
      ) : (
        <ol className="timeline">
          {shown.map((statement) => (
            <Statement
              key={statement.id}
              statement={statement}
              onOpen={onOpen}
              withdraw={withdraw}
            />
          ))}
        </ol>
      )}
      {shown.length < statements.length && (
        <Button onClick={() => setShowsAll(true)}>
          Show {formatCount(statements.length - shown.length, 'earlier record')}
        </Button>
      )}
    </Panel>
  );
}

interface StatementProps extends Pick<SmokingPanelProps, 'onOpen' | 'withdraw'> {
  readonly statement: StatementView;
}

function Statement({ statement, onOpen, withdraw }: StatementProps): ReactNode {
  const { id, origin, words, values, isEntered } = statement;
  return (
    <li className="stack tight">
      <p>
        <strong>{formatDate(origin.date)}</strong> <small>{nameOrigin(origin)}</small>
      </p>
      <div className="values">
        {values.map((value) => (
          <span key={value.key}>
            {value.key !== 'smokingStatus' && <span className="muted">{value.label} </span>}
            <Value value={value} onOpen={onOpen} />
          </span>
        ))}
      </div>
      {words && <p className="passage">“{words}”</p>}
      {isEntered && <Withdrawal withdraw={() => withdraw(id)} />}
    </li>
  );
}

/** Asks twice, since it cannot be undone. */
function Withdrawal({ withdraw }: { readonly withdraw: () => Promise<void> }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { run, isBusy, error } = useAction();
  return (
    <>
      <div className="row">
        <Button look={isAsking ? 'plain' : 'link'} onClick={() => setAsking(!isAsking)}>
          {isAsking ? 'Keep it' : 'Withdraw'}
        </Button>
        {isAsking && (
          <Button look="danger" disabled={isBusy} onClick={() => run(withdraw)}>
            Withdraw as entered in error
          </Button>
        )}
      </div>
      <Failure error={error} />
    </>
  );
}
