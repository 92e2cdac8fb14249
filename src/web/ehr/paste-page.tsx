import { useState, type ReactNode } from 'react';
import type { FindingsView } from '../../demo/ehr/schemas.ts';
import type { FindingView } from '../../server/api/finding-schema.ts';
import { request } from '../lib/request.ts';
import { useAction } from '../lib/use-action.ts';
import { Badge, Button, Field } from '../ui/controls.tsx';
import { Panel } from '../ui/layout.tsx';
import { SourceViewer } from '../ui/source-viewer.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { SAMPLES } from './samples.ts';

interface Draft {
  readonly text: string;
  readonly isCertificate: boolean;
}

export function PastePage(): ReactNode {
  const [draft, setDraft] = useState<Draft>({ text: '', isCertificate: false });
  const [result, setResult] = useState<FindingsView>();
  const { run, isBusy, error } = useAction();
  const read = ({ text, isCertificate }: Draft): void =>
    run(async () => {
      setDraft({ text, isCertificate });
      setResult(undefined);
      const body = { text, kind: isCertificate ? 'death-certificate' : undefined };
      setResult(await request<FindingsView>('api/findings', { body }));
    });
  const samples = SAMPLES.map(({ name, ...sample }) => (
    <Button key={name} look="link" onClick={() => read(sample)}>
      {name}
    </Button>
  ));
  return (
    <div className="columns">
      <Panel title="Paste a text">
        <Field
          label="Note, pathology report or death certificate"
          hint="It is read as written today, and is not stored."
        >
          <textarea
            rows={14}
            value={draft.text}
            onChange={(event) => setDraft({ ...draft, text: event.target.value })}
          />
        </Field>
        <div className="row spread">
          <label className="row">
            <input
              type="checkbox"
              checked={draft.isCertificate}
              onChange={(event) => setDraft({ ...draft, isCertificate: event.target.checked })}
            />
            This is a death certificate
          </label>
          <Button
            look="primary"
            disabled={isBusy || !draft.text.trim()}
            onClick={() => read(draft)}
          >
            Read it
          </Button>
        </div>
        <p className="row">
          <span className="muted">Or try:</span> {samples}
        </p>
      </Panel>
      <Panel title="Findings">
        {isBusy && <Loading />}
        <Failure error={error} />
        {result && <Findings result={result} />}
        {!result && !isBusy && !error && (
          <Empty>The findings will appear here, with their words highlighted.</Empty>
        )}
      </Panel>
    </div>
  );
}

function Findings({ result: { text, findings } }: { readonly result: FindingsView }): ReactNode {
  const [picked, setPicked] = useState<FindingView>();
  const columns: Column<FindingView>[] = [
    { title: 'Finding', cell: ({ label }) => label },
    {
      title: 'Value',
      cell: (finding) => (
        <Button
          look="link"
          aria-pressed={finding === picked}
          onClick={() => setPicked(finding === picked ? undefined : finding)}
        >
          {finding.text}
        </Button>
      ),
    },
    {
      title: 'Basis',
      cell: ({ basis, needsReview, reviewReasons }) => (
        <>
          {basis} {needsReview && <Badge tone="warning">Needs review</Badge>}{' '}
          <small>{reviewReasons?.join(' ')}</small>
        </>
      ),
    },
  ];
  return (
    <>
      <SourceViewer
        text={text}
        spans={(picked ? [picked] : findings).flatMap(({ evidence }) => evidence)}
      />
      <Table
        label="Findings"
        columns={columns}
        rows={findings}
        keyOf={({ key }) => key}
        empty="The text says nothing of the patient’s smoking, and is no prostate pathology report."
      />
    </>
  );
}
