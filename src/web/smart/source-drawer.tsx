import type { ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../server/api/findings.ts';
import { useLoad } from '../lib/use-load.ts';
import { SourceWithEvidence, VerdictForm } from '../review/finding-review.tsx';
import { Drawer } from '../ui/layout.tsx';
import { WhenLoaded } from '../ui/states.tsx';

interface SourceDrawerProps {
  /** The drawer can hide the page's banner, so it names the patient again. */
  readonly patient: string;
  readonly load: () => Promise<SourceView>;
  readonly save: (verdict: VerdictBody) => Promise<void>;
  readonly onClose: () => void;
}

export function SourceDrawer({ patient, load, save, onClose }: SourceDrawerProps): ReactNode {
  const loaded = useLoad('source', load);
  return (
    <Drawer title={`${loaded.data?.finding?.label ?? 'Source'} · ${patient}`} onClose={onClose}>
      <WhenLoaded loaded={loaded}>
        {(source) => (
          <>
            {source.finding && <VerdictForm source={source} finding={source.finding} save={save} />}
            <SourceWithEvidence source={source} />
          </>
        )}
      </WhenLoaded>
    </Drawer>
  );
}
