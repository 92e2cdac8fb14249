import type { ReactNode } from 'react';
import type { PatientView } from '../../server/api/patient-schema.ts';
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
          {missed.length > 0 && (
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
          )}
        </div>
      ))}
    </Panel>
  );
}
