import type { ReactNode } from 'react';
import type { LineView, PatientView } from '../../server/api/patient-schema.ts';
import { Button, StatusBadge, type Status } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { describeOrigin, type Open } from './values.tsx';

type Screening = PatientView['screening'];

const OUTCOMES: Record<Screening['outcome'], Status> = {
  due: { label: 'Screening is due', tone: 'good' },
  'history-needed': { label: 'A smoking history is needed', tone: 'warning' },
  'not-eligible': { label: 'The criteria are not met', tone: 'neutral' },
  'no-history': { label: 'Nothing on record says that the patient has smoked', tone: 'neutral' },
  excluded: { label: 'Screening is not due', tone: 'neutral' },
  unchecked: { label: 'No decision: the exclusions could not be checked', tone: 'bad' },
};

const VERDICTS: Record<NonNullable<LineView['verdict']>, Status> = {
  met: { label: 'Met', tone: 'good' },
  'not-met': { label: 'Not met', tone: 'bad' },
  unknown: { label: 'Unknown', tone: 'warning' },
};

interface ScreeningPanelProps {
  readonly screening: Screening;
  readonly onOpen: Open;
  readonly onRefresh: () => void;
}

export function ScreeningPanel({ screening, onOpen, onRefresh }: ScreeningPanelProps): ReactNode {
  const { outcome, guideline, rule, missing, lines } = screening;
  const { tone, label: headline } = OUTCOMES[outcome];
  return (
    <Panel title="Lung cancer screening" actions={<Button onClick={onRefresh}>Refresh</Button>}>
      <Notice tone={tone}>
        <strong className="headline">{headline}</strong>
        {outcome !== 'excluded' && missing.length > 0 && <p>Missing: {missing.join(', ')}.</p>}
      </Notice>
      <dl className="facts">
        {lines.map((line, index) => (
          <Line key={index} line={line} onOpen={onOpen} />
        ))}
      </dl>
      <small>
        {guideline}: {rule}.
      </small>
    </Panel>
  );
}

function Line({ line, onOpen }: { readonly line: LineView; readonly onOpen: Open }): ReactNode {
  const { label, verdict, text, citations } = line;
  return (
    <div>
      <dt>{label}</dt>
      <dd className="stack tight">
        <div className="verdict">
          <p className="sentence">{text}</p>
          {verdict && <StatusBadge {...VERDICTS[verdict]} />}
        </div>
        {citations.map(({ origin, words, opens }, index) => (
          <div key={index} className="passage">
            {words && <p>“{words}”</p>}
            {opens ? (
              <Button look="link" onClick={() => onOpen(opens)}>
                {describeOrigin(origin)}
              </Button>
            ) : (
              describeOrigin(origin)
            )}
          </div>
        ))}
      </dd>
    </div>
  );
}
