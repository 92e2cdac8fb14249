import { useState, type ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../../server/api/finding-schema.ts';
import type { DeathsView } from '../../../server/registry/routes/deaths.ts';
import { useAction } from '../../lib/use-action.ts';
import { ValueForm } from '../../review/value-form.tsx';
import { Button } from '../../ui/controls.tsx';
import { Failure } from '../../ui/states.tsx';
import { saveVerdict, RegistrySource, type SourceAddress } from '../parts/source.tsx';
import { nameOf } from '../parts/subject.tsx';

export type Death = DeathsView['rows'][number];

interface CertificateProps {
  readonly death: Death;
  readonly onChange: () => void;
  readonly onClose: () => void;
}

export function subjectOf(death: Death): string {
  return death.label === null ? nameOf(death) : `Certificate ${death.label}`;
}

/** Opens at the code if there is one, and offers the other question beside it. */
export function CertificateDrawer({ death, onChange, onClose }: CertificateProps): ReactNode {
  const [isCoding, setCoding] = useState(false);
  const { run, isBusy, error } = useAction();
  const { reference, code } = death;
  const address: SourceAddress = {
    patientId: death.patientId ?? undefined,
    reference,
    key: code ? 'causeCode' : 'cancerDeath',
  };
  const correct = (
    source: SourceView,
    key: VerdictBody['key'],
    value: VerdictBody['value'],
  ): void =>
    run(async () => {
      const textHash = source.textHash ?? '';
      await saveVerdict(address, { action: 'correct', reference, key, textHash, value });
      onChange();
      onClose();
    });
  const otherQuestion = (source: SourceView): ReactNode => {
    if (isCoding) {
      return (
        <ValueForm
          input={{ type: 'code', countsFromToday: false }}
          isBusy={isBusy}
          onSave={(value) => correct(source, 'causeCode', value)}
          onCancel={() => setCoding(false)}
        />
      );
    }
    return code ? (
      <Button look="link" onClick={() => correct(source, 'cancerDeath', false)}>
        This was not a cancer death
      </Button>
    ) : (
      <Button look="link" onClick={() => setCoding(true)}>
        Give a neoplasm as the underlying cause
      </Button>
    );
  };
  return (
    <RegistrySource
      title={subjectOf(death)}
      address={address}
      onChange={onChange}
      onClose={onClose}
    >
      {(source) => (
        <>
          {source.textHash && <div>{otherQuestion(source)}</div>}
          <Failure error={error} />
        </>
      )}
    </RegistrySource>
  );
}
