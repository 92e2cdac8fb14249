import type { ReactNode } from 'react';
import type { LineView, PatientView } from '../../server/api/patient-schema.ts';
import { Badge, Button, type Tone } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { describeOrigin, type Open } from './values.tsx';

type Screening = PatientView['screening'];

const OUTCOMES: Record<Screening['outcome'], [Tone, string]> = {
  due: ['good', 'Screening is due'],
  'history-needed': ['warning', 'A smoking history is needed'],
  'not-eligible': ['neutral', 'The criteria are not met'],
  'no-history': ['neutral', 'Nothing on record says that the patient has smoked'],
  excluded: ['neutral', 'Screening is not due'],
  unchecked: ['bad', 'No decision: the exclusions could not be checked'],
};

const VERDICTS: Record<NonNullable<LineView['verdict']>, [Tone, string]> = {
  met: ['good', 'Met'],
  'not-met': ['bad', 'Not met'],
  unknown: ['warning', 'Unknown'],
};

interface ScreeningPanelProps {
  readonly screening: Screening;
  readonly onOpen: Open;
  readonly onRefresh: () => void;
}

export function ScreeningPanel({ screening, onOpen, onRefresh }: ScreeningPanelProps): ReactNode {
  const { outcome, guideline, rule, missing, lines } = screening;
  const [tone, headline] = OUTCOMES[outcome];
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
  const [tone, word] = verdict ? VERDICTS[verdict] : [];
  return (
    <div>
      <dt>{label}</dt>
      <dd className="stack tight">
        <div className="verdict">
          <p className="sentence">{text}</p>
          {word && <Badge tone={tone}>{word}</Badge>}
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
