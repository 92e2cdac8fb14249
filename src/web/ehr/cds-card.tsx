import { useState, type ReactNode } from 'react';
import Markdown from 'react-markdown';
import type { CardView, OutcomeBody } from '../../demo/ehr/schemas.ts';
import { useAction } from '../lib/use-action.ts';
import { Button } from '../ui/controls.tsx';
import { Failure } from '../ui/states.tsx';

interface CdsCardProps {
  readonly card: CardView;
  readonly answer: (outcome: OutcomeBody) => Promise<void>;
  readonly onLaunch: () => void;
}

export function CdsCard({ card, answer, onLaunch }: CdsCardProps): ReactNode {
  const { uuid, summary, detail, indicator, source, suggestions, overrideReasons, links } = card;
  const [isOverriding, setOverriding] = useState(false);
  const { run, isBusy, error } = useAction();
  return (
    <article className={`panel stack card ${indicator}`}>
      <div>
        <h3>{summary}</h3>
        <small>{source.label}</small>
      </div>
      <div className="stack tight detail">
        <Markdown>{detail}</Markdown>
      </div>
      <div className="row">
        {suggestions?.map(({ uuid: suggestion, label }) => (
          <Button
            key={suggestion}
            look="primary"
            disabled={isBusy}
            onClick={() => run(() => answer({ outcome: 'accepted', card: uuid, suggestion }))}
          >
            {label}
          </Button>
        ))}
        <Button aria-expanded={isOverriding} onClick={() => setOverriding(!isOverriding)}>
          Override…
        </Button>
        {links?.map(({ label }) => (
          <Button key={label} look="link" onClick={onLaunch}>
            {label}
          </Button>
        ))}
      </div>
      {isOverriding && (
        <div className="row reasons" role="group" aria-label="Reason for the override">
          {overrideReasons.map(({ code: reason = '', display }) => (
            <Button
              key={reason}
              disabled={isBusy}
              onClick={() => run(() => answer({ outcome: 'overridden', card: uuid, reason }))}
            >
              {display}
            </Button>
          ))}
        </div>
      )}
      <Failure error={error} />
    </article>
  );
}
