import { useState, type ReactNode } from 'react';
import type { EntryBody } from '../../server/api/history.ts';
import { useAction } from '../lib/use-action.ts';
import { INPUTS, toNumber } from '../review/value-form.tsx';
import { Button, Field } from '../ui/controls.tsx';
import { Drawer } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';

interface HistoryDrawerProps {
  readonly patient: string;
  readonly save: (entry: EntryBody) => Promise<void>;
  readonly onClose: () => void;
}

export function HistoryDrawer({ patient, save, onClose }: HistoryDrawerProps): ReactNode {
  const [status, setStatus] = useState('');
  const { run, isBusy, error } = useAction();
  return (
    <Drawer title={`Smoking history · ${patient}`} onClose={onClose}>
      <form
        className="stack entry"
        autoComplete="off"
        onSubmit={(event) => {
          event.preventDefault();
          const entry = toEntry(new FormData(event.currentTarget));
          run(() => save(entry));
        }}
      >
        <p className="muted">
          What you enter outranks every earlier note. Leave out what is not known.
        </p>
        <Field label="Smoking status">
          <select
            name="smokingStatus"
            required
            value={status}
            onChange={(event) => setStatus(event.target.value)}
          >
            <option value="">Choose…</option>
            <option value="current">Current smoker</option>
            <option value="former">Former smoker</option>
            <option value="never">Never smoked</option>
          </select>
        </Field>
        {status !== 'never' && (
          <>
            <Field label="Packs a day" hint="On average. A pack is 20 cigarettes.">
              <input name="packsPerDay" {...INPUTS.number} />
            </Field>
            <Field label="Years smoked">
              <input name="yearsSmoked" {...INPUTS.number} />
            </Field>
            <Field label="Pack-years" hint="Left empty, it is worked out from the two above.">
              <input name="packYears" {...INPUTS.number} />
            </Field>
          </>
        )}
        {status === 'former' && (
          <Field label="Quit date">
            <input name="quitDate" {...INPUTS.date} />
          </Field>
        )}
        <Failure error={error} />
        <div className="row">
          <Button look="primary" type="submit" disabled={isBusy}>
            Save
          </Button>
        </div>
      </form>
    </Drawer>
  );
}

function toEntry(form: FormData): EntryBody {
  const text = (name: string): string | undefined =>
    (form.get(name) as string | null)?.trim() || undefined;
  const amount = (name: string): number | undefined => {
    const typed = text(name);
    return typed === undefined ? undefined : toNumber(typed);
  };
  return {
    smokingStatus: text('smokingStatus') as EntryBody['smokingStatus'],
    packsPerDay: amount('packsPerDay'),
    yearsSmoked: amount('yearsSmoked'),
    packYears: amount('packYears'),
    quitDate: text('quitDate'),
  };
}
