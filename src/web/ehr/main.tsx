import type { ReactNode } from 'react';
import type { SetupView } from '../../demo/ehr/schemas.ts';
import { mount } from '../lib/mount.tsx';
import { request } from '../lib/request.ts';
import { useHash } from '../lib/use-hash.ts';
import { useLoad } from '../lib/use-load.ts';
import { Page } from '../ui/layout.tsx';
import { WhenLoaded } from '../ui/states.tsx';
import { Charts } from './charts.tsx';
import { PastePage } from './paste-page.tsx';
import './ehr.css';

function App(): ReactNode {
  const setup = useLoad('setup', () => request<SetupView>('api/setup'));
  const hash = useHash();
  const isPasting = hash === 'paste';
  const tabs = (
    <nav className="tabs" aria-label="Sections">
      <a href="#" aria-current={isPasting ? undefined : 'page'}>
        Charts
      </a>
      <a href="#paste" aria-current={isPasting ? 'page' : undefined}>
        Paste a text
      </a>
      {setup.data && <a href={setup.data.registryUrl}>Registry</a>}
    </nav>
  );
  return (
    <Page title="Stand-in EHR" bar={tabs} banner="Demo: every person here is invented.">
      {isPasting ? (
        <PastePage />
      ) : (
        <WhenLoaded loaded={setup}>
          {({ patients }) => <Charts patients={patients} openId={hash} />}
        </WhenLoaded>
      )}
    </Page>
  );
}

mount(<App />);
