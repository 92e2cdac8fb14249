import { useEffect, useState, type ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../server/api/finding-schema.ts';
import { useAction } from '../lib/use-action.ts';
import { Field } from '../ui/controls.tsx';
import { Failure } from '../ui/states.tsx';
import { ValueForm } from './value-form.tsx';

interface MissedValueFormProps {
  readonly source: SourceView;
  readonly missed: NonNullable<SourceView['missed']>;
  readonly save: (verdict: VerdictBody) => Promise<unknown>;
  readonly onCancel: () => void;
}

/** Adds a value that the report states, with the words that state it. */
export function MissedValueForm({
  source,
  missed,
  save,
  onCancel,
}: MissedValueFormProps): ReactNode {
  const { reference, textHash = '', input } = source;
  const [words, setWords] = useState('');
  const { run, isBusy, error } = useAction();
  useEffect(() => {
    const takeSelection = (): void => {
      const selection = getSelection();
      const isInSource = selection?.anchorNode?.parentElement?.closest('.source');
      if (isInSource && !selection?.isCollapsed) setWords(String(selection).replace(/\s+/g, ' '));
    };
    document.addEventListener('selectionchange', takeSelection);
    return () => document.removeEventListener('selectionchange', takeSelection);
  }, []);
  const add = (value: VerdictBody['value']): void =>
    run(() => save({ action: 'correct', reference, key: missed.key, textHash, value, words }));
  if (!input) return null;
  return (
    <>
      <ValueForm input={input} isBusy={isBusy} onSave={add} onCancel={onCancel}>
        <Field label="Words that say so" hint="Select them in the report below, or type them.">
          <input
            required
            maxLength={300}
            autoComplete="off"
            value={words}
            onChange={(event) => setWords(event.target.value)}
          />
        </Field>
      </ValueForm>
      <Failure error={error} />
    </>
  );
}
