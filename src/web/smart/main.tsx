import type { ReactNode } from 'react';
import { mount } from '../lib/mount.tsx';
import { useLoad } from '../lib/use-load.ts';
import { Page } from '../ui/layout.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { openSession } from './handshake.ts';
import { PatientPage } from './patient-page.tsx';
import '../patient/patient.css';

function App(): ReactNode {
  const { data: session, error } = useLoad('session', openSession);
  if (session) return <PatientPage session={session} />;
  return (
    <Page title="Gleaner">
      {error ? <Failure error={error} /> : <Loading>Signing in through the EHR…</Loading>}
    </Page>
  );
}

mount(<App />);
