import { useState, type ReactNode } from 'react';
import type { DeathsView } from '../../../server/registry/routes/deaths.ts';
import type { UploadView } from '../../../server/registry/routes/uploads.ts';
import { formatCount, formatInstant } from '../../lib/format.ts';
import { useAction } from '../../lib/use-action.ts';
import { Button, Field } from '../../ui/controls.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Failure, Notice } from '../../ui/states.tsx';
import { call } from '../api.ts';
import { Select } from '../parts/filters.tsx';

type Batch = DeathsView['batches'][number];

const DATE_ORDERS = [
  { value: '', label: 'Unknown' },
  { value: 'mdy', label: 'March 9' },
  { value: 'dmy', label: '3 September' },
];

interface UploadProps {
  /** The batch that the page is showing, if it shows just one. */
  readonly batch?: Batch;
  /** With the batch to show next. */
  readonly onChange: (batch: string | undefined) => void;
}

export function Upload({ batch, onChange }: UploadProps): ReactNode {
  const [file, setFile] = useState<File>();
  const [dateOrder, setDateOrder] = useState('');
  const [result, setResult] = useState<UploadView>();
  const { run, isBusy, error } = useAction();

  async function upload(form: HTMLFormElement): Promise<void> {
    setResult(undefined);
    const query = { name: file?.name, dateOrder: dateOrder || undefined };
    const uploaded = await call<UploadView>('uploads', { query, body: file });
    form.reset();
    setResult(uploaded);
    if (uploaded.added > 0) onChange(uploaded.batch);
  }
  async function remove({ id, name }: Batch): Promise<void> {
    if (!confirm(`Remove ${name}, with every verdict on its certificates?`)) return;
    await call(`uploads/${id}/removal`, { body: {} });
    setResult(undefined);
    onChange(undefined);
  }
  return (
    <Panel title="Upload a batch">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          run(() => upload(form));
        }}
      >
        <Field
          label="Certificates, as CSV or JSONL"
          hint="One a row, with columns such as id, date of death, cause a, cause b and part 2, or one named text."
        >
          <input type="file" required onChange={(event) => setFile(event.target.files?.[0])} />
        </Field>
        <div className="row bottom">
          <Select
            label="Read a date like 3/9/2024 as"
            choices={DATE_ORDERS}
            value={dateOrder}
            onChange={setDateOrder}
          />
          <Button look="primary" type="submit" disabled={isBusy}>
            {isBusy ? 'Working…' : 'Upload'}
          </Button>
        </div>
      </form>
      <Failure error={error} />
      {result && <Result result={result} />}
      {batch && (
        <p>
          <small>
            {batch.name} was uploaded by {batch.uploadedBy}, {formatInstant(batch.uploadedAt)}.
          </small>{' '}
          <Button look="link" onClick={() => run(() => remove(batch))}>
            Remove it
          </Button>
        </p>
      )}
    </Panel>
  );
}

function Result({ result }: { readonly result: UploadView }): ReactNode {
  const { added, repeated, undated, unreadable, problems } = result;
  return (
    <Notice tone={unreadable + undated > 0 ? 'warning' : 'good'}>
      Added {formatCount(added, 'certificate')}.
      {repeated > 0 && ` The registry already had ${formatCount(repeated, 'other')}.`}
      {undated > 0 &&
        ` The date is unclear in ${formatCount(undated, 'row')}. To keep it, remove the batch, then choose how dates are read or write them as 2024-03-09.`}
      {unreadable > 0 && ` ${formatCount(unreadable, 'row')} could not be read:`}
      <ul>
        {problems.map(({ line, problem }) => (
          <li key={line}>
            Line {line}: {problem}
          </li>
        ))}
        {unreadable > problems.length && <li>and {unreadable - problems.length} more.</li>}
      </ul>
    </Notice>
  );
}
