import { useState, type ComponentProps, type ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../server/api/finding-schema.ts';
import { Button, Field } from '../ui/controls.tsx';

interface ValueFormProps {
  readonly input: NonNullable<SourceView['input']>;
  readonly isBusy: boolean;
  readonly onSave: (value: VerdictBody['value']) => void;
  readonly onCancel: () => void;
  /** More fields of the same form. */
  readonly children?: ReactNode;
}

/** Numbers are typed as text: a number input drops the comma of "1,5", and gives 15. */
export const INPUTS = {
  number: {
    inputMode: 'decimal',
    pattern: String.raw`\s*\d*[.,]?\d+\s*`,
    title: 'A number, such as 1.5',
  },
  date: { placeholder: '2014, 2014-03 or 2014-03-09', size: 26 },
  code: { placeholder: 'C34.9' },
} satisfies Record<string, ComponentProps<'input'>>;

export function toNumber(typed: string): number {
  return Number(typed.replace(',', '.'));
}

/** Asks for the right value of one finding. */
export function ValueForm({
  input,
  isBusy,
  onSave,
  onCancel,
  children,
}: ValueFormProps): ReactNode {
  const { type, choices = [], countsFromToday } = input;
  const [typed, setTyped] = useState('');
  const shared = {
    required: true,
    autoFocus: true,
    value: typed,
    onChange: (event: { target: { value: string } }) => setTyped(event.target.value),
  };
  const parsed = (): VerdictBody['value'] => {
    if (type === 'choice') return choices.find(({ value }) => String(value) === typed)?.value;
    return type === 'number' ? toNumber(typed) : typed;
  };
  return (
    <form
      className="stack tight"
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        // Otherwise it would also close a drawer around the form.
        event.preventDefault();
        onCancel();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        onSave(parsed());
      }}
    >
      {children}
      <div className="row bottom">
        <Field label="Right value">
          {type === 'choice' ? (
            <select {...shared}>
              <option value="">Choose…</option>
              {choices.map(({ value, text }) => (
                <option key={text} value={String(value)}>
                  {text}
                </option>
              ))}
            </select>
          ) : (
            <input {...shared} {...INPUTS[type]} autoComplete="off" />
          )}
        </Field>
        <Button look="primary" type="submit" disabled={isBusy}>
          Save
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
      {countsFromToday && (
        <small>Give the value that is true today: it outranks every earlier note.</small>
      )}
    </form>
  );
}
