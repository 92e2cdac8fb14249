import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import type { SessionView } from '../../server/registry/index.ts';
import { mount } from '../lib/mount.tsx';
import { useAction } from '../lib/use-action.ts';
import { useLoad } from '../lib/use-load.ts';
import { Button } from '../ui/controls.tsx';
import { Page } from '../ui/layout.tsx';
import { Failure, Loading, WhenLoaded } from '../ui/states.tsx';
import { call, sessionEvents } from './api.ts';
import { Operations } from './operations/page.tsx';
import { ReviewQueue } from './reviews/page.tsx';
import { SignIn, type Absence } from './sign-in.tsx';
import { returnToPlace, usePlace } from './use-place.ts';
import { Worklist } from './worklist/page.tsx';
import './registry.css';

const TITLE = 'Gleaner registry';

// The pages with charts load their library when they are opened.
const PAGES = [
  { id: 'worklist', title: 'Screening', View: Worklist },
  { id: 'reviews', title: 'Review queue', View: ReviewQueue },
  { id: 'quality', title: 'Surgical quality', View: lazy(() => import('./quality/page.tsx')) },
  { id: 'deaths', title: 'Cancer deaths', View: lazy(() => import('./deaths/page.tsx')) },
  { id: 'operations', title: 'Operations', View: Operations },
] as const;

function Registry(): ReactNode {
  const session = useLoad('session', () => call<SessionView>('session'));
  const [absence, setAbsence] = useState<Absence>();
  useEffect(() => {
    const onEnded = (): void => setAbsence('ended');
    sessionEvents.addEventListener('ended', onEnded);
    return () => sessionEvents.removeEventListener('ended', onEnded);
  }, []);
  if (session.data?.user && !absence) {
    return <SignedIn session={session.data} onSignOut={() => setAbsence('signed-out')} />;
  }
  return (
    <Page title={TITLE}>
      <WhenLoaded loaded={session}>
        {({ signInUrl }) => <SignIn url={signInUrl} absence={absence} />}
      </WhenLoaded>
    </Page>
  );
}

interface SignedInProps {
  readonly session: SessionView;
  readonly onSignOut: () => void;
}

function SignedIn({ session, onSignOut }: SignedInProps): ReactNode {
  const { page } = usePlace();
  const current = PAGES.find(({ id }) => id === page) ?? PAGES[0];
  const { run, error } = useAction();
  const signOut = (): void => run(() => call('sign-out', { body: {} }).then(onSignOut));
  useEffect(() => {
    document.title = `${current.title} · ${TITLE}`;
  }, [current]);
  const tabs = (
    <nav className="tabs" aria-label="Pages">
      {PAGES.map(({ id, title }) => (
        <a key={id} href={`#${id}`} aria-current={id === current.id ? 'page' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
  const user = (
    <div className="row">
      {session.user}
      {session.signInUrl && <Button onClick={signOut}>Sign out</Button>}
    </div>
  );
  return (
    <Page title={TITLE} bar={tabs} end={user} banner={session.banner}>
      <Failure error={error} />
      <Suspense fallback={<Loading />}>
        <current.View />
      </Suspense>
    </Page>
  );
}

returnToPlace();
mount(<Registry />);
