import type { ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../server/api/finding-schema.ts';
import type { Loaded } from '../lib/use-load.ts';
import { Drawer } from '../ui/layout.tsx';
import { WhenLoaded } from '../ui/states.tsx';
import { MissedValueForm } from './missed-value-form.tsx';
import { SourceWithEvidence } from './source-with-evidence.tsx';
import { VerdictForm } from './verdict-form.tsx';

interface SourceDrawerProps {
  /** The drawer can hide the page's banner, so it says again whose document this is. */
  readonly subject: string;
  readonly loaded: Loaded<SourceView>;
  readonly save: (verdict: VerdictBody) => Promise<void>;
  readonly onClose: () => void;
  readonly children?: (source: SourceView) => ReactNode;
}

/** One finding in its document, to confirm, correct, reject or add. */
export function SourceDrawer(props: SourceDrawerProps): ReactNode {
  const { subject, loaded, save, onClose, children } = props;
  const { finding, missed } = loaded.data ?? {};
  return (
    <Drawer title={`${(finding ?? missed)?.label ?? 'Source'} · ${subject}`} onClose={onClose}>
      <WhenLoaded loaded={loaded}>
        {(source) => (
          <>
            {finding && <VerdictForm source={source} finding={finding} save={save} />}
            {missed && (
              <MissedValueForm source={source} missed={missed} save={save} onCancel={onClose} />
            )}
            {children?.(source)}
            <SourceWithEvidence source={source} />
          </>
        )}
      </WhenLoaded>
    </Drawer>
  );
}
