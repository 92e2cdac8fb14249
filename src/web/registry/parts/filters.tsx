import type { ReactNode } from 'react';
import { Button, Field } from '../../ui/controls.tsx';
import { formatWhole } from '../../lib/format.ts';

export interface Choice {
  readonly value: string;
  readonly label: string;
  readonly count?: number;
}

interface ChoiceProps {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

/** The main views of a list, each with its size. */
export function Views({ label, choices, value = '', onChange }: ChoiceProps): ReactNode {
  return (
    <div className="row views" role="group" aria-label={label}>
      {choices.map((choice) => (
        <Button
          key={choice.value}
          aria-pressed={choice.value === value}
          onClick={() => onChange(choice.value)}
        >
          {choice.label} {choice.count !== undefined && <b>{formatWhole(choice.count)}</b>}
        </Button>
      ))}
    </div>
  );
}

export function Select({ label, choices, value = '', onChange }: ChoiceProps): ReactNode {
  // A bookmark may hold a value that is not on offer, and the filter in force must show.
  const isOffered = choices.some((choice) => choice.value === value);
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.target.value)}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
        {!isOffered && <option>{value}</option>}
      </select>
    </Field>
  );
}
