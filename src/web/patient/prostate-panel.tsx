import type { ReactNode } from 'react';
import type { MissedView, PatientView } from '../../server/api/patient-schema.ts';
import { formatDate } from '../lib/format.ts';
import { Button } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Value, type Open } from './values.tsx';

interface ProstatePanelProps {
  readonly cases: PatientView['prostate'];
  readonly onOpen: Open;
}

export function ProstatePanel({ cases, onOpen }: ProstatePanelProps): ReactNode {
  return (
    <Panel title="Prostate pathology">
      {cases.map(({ key, title, date, values, missed }) => (
        <div key={key} className="stack tight">
          <h3>
            {title} <small>{formatDate(date)}</small>
          </h3>
          <dl className="facts compact">
            {values.map((value) => (
              <div key={value.key}>
                <dt>{value.label}</dt>
                <dd>
                  <Value value={value} onOpen={onOpen} />
                  <small>“{value.words}”</small>
                </dd>
              </div>
            ))}
          </dl>
          <MissedValues missed={missed} onOpen={onOpen} />
        </div>
      ))}
    </Panel>
  );
}

interface OtherReportsPanelProps {
  readonly reports: PatientView['otherReports'];
  readonly onOpen: Open;
}

export function OtherReportsPanel({ reports, onOpen }: OtherReportsPanelProps): ReactNode {
  if (reports.length === 0) return null;
  return (
    <Panel title="Other pathology reports">
      <p className="muted">Gleaner has no prostate value from these.</p>
      {reports.map(({ reference, title, date, missed }) => (
        <div key={reference} className="stack tight">
          <h3>
            {title ?? reference} <small>{formatDate(date)}</small>
          </h3>
          <MissedValues missed={missed} onOpen={onOpen} />
        </div>
      ))}
    </Panel>
  );
}

interface MissedValuesProps {
  readonly missed: MissedView;
  readonly onOpen: Open;
}

function MissedValues({ missed, onOpen }: MissedValuesProps): ReactNode {
  if (missed.length === 0) return null;
  return (
    <details className="missed">
      <summary>Add a value that the report states</summary>
      <div className="row">
        {missed.map(({ label, opens }) => (
          <Button key={label} onClick={() => onOpen(opens)}>
            {label}
          </Button>
        ))}
      </div>
    </details>
  );
}
