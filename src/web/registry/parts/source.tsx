import type { ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../../server/api/finding-schema.ts';
import { useLoad, type Loaded } from '../../lib/use-load.ts';
import { SourceDrawer } from '../../review/source-drawer.tsx';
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

interface RegistrySourceProps {
  readonly title: string;
  readonly address: SourceAddress;
  readonly onChange: () => void;
  readonly onClose: () => void;
  readonly children?: (source: SourceView) => ReactNode;
}

export function RegistrySource(props: RegistrySourceProps): ReactNode {
  const { title, address, onChange, onClose, children } = props;
  const loaded = useSource(address);
  const save = async (verdict: VerdictBody): Promise<void> => {
    await saveVerdict(address, verdict);
    onChange();
    onClose();
  };
  return (
    <SourceDrawer subject={title} loaded={loaded} save={save} onClose={onClose}>
      {children}
    </SourceDrawer>
  );
}
