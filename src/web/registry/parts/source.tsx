import type { ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../../server/api/findings.ts';
import { useLoad, type Loaded } from '../../lib/use-load.ts';
import { SourceWithEvidence, VerdictForm } from '../../review/finding-review.tsx';
import { Drawer } from '../../ui/layout.tsx';
import { WhenLoaded } from '../../ui/states.tsx';
import { call } from '../api.ts';

export type SourceAddress = {
  readonly patientId?: string;
  readonly reference: string;
  readonly key?: VerdictBody['key'];
};

export function useSource(address: SourceAddress): Loaded<SourceView> {
  return useLoad(JSON.stringify(address), () => call<SourceView>('source', { query: address }));
}

export function saveVerdict({ patientId }: SourceAddress, verdict: VerdictBody): Promise<void> {
  return call('verdicts', { body: { ...verdict, patientId } });
}

interface SourceDrawerProps {
  readonly title: string;
  readonly address: SourceAddress;
  readonly onChange: () => void;
  readonly onClose: () => void;
  readonly children?: (source: SourceView) => ReactNode;
}

/** One finding in its document, to confirm, correct or reject. */
export function SourceDrawer(props: SourceDrawerProps): ReactNode {
  const { title, address, onChange, onClose, children } = props;
  const loaded = useSource(address);
  const save = async (verdict: VerdictBody): Promise<void> => {
    await saveVerdict(address, verdict);
    onChange();
    onClose();
  };
  return (
    <Drawer title={title} onClose={onClose}>
      <WhenLoaded loaded={loaded}>
        {(source) => (
          <>
            {source.finding && (
              <div className="stack tight">
                <h3>{source.finding.label}</h3>
                <VerdictForm source={source} finding={source.finding} save={save} />
              </div>
            )}
            {children?.(source)}
            <SourceWithEvidence source={source} />
          </>
        )}
      </WhenLoaded>
    </Drawer>
  );
}
