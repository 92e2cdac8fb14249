import { useState, type ReactNode } from 'react';
import type { SourceView, VerdictBody } from '../../server/api/finding-schema.ts';
import type { SessionView } from '../../server/smart/index.ts';
import type { ObservationsView } from '../../server/smart/observations.ts';
import type { Opens, PatientView } from '../../server/api/patient-schema.ts';
import { formatDate } from '../lib/format.ts';
import { request, type RequestOptions } from '../lib/request.ts';
import { useLoad } from '../lib/use-load.ts';
import { useReloadWhile } from '../lib/use-reload-while.ts';
import { ObservationsPanel } from '../review/observations-panel.tsx';
import { SourceDrawer } from '../review/source-drawer.tsx';
import { Page } from '../ui/layout.tsx';
import { Notice, WhenLoaded } from '../ui/states.tsx';
import { HistoryDrawer } from '../patient/history-drawer.tsx';
import { OtherReportsPanel, ProstatePanel } from '../patient/prostate-panel.tsx';
import { ReviewsPanel } from '../patient/reviews-panel.tsx';
import { ScreeningPanel } from '../patient/screening-panel.tsx';
import { SmokingPanel } from '../patient/smoking-panel.tsx';

export function PatientPage({ session }: { readonly session: SessionView }): ReactNode {
  const { patientId, token, user, banner } = session;
  const call = <Result,>(path: string, options?: RequestOptions): Promise<Result> =>
    request(`api/patients/${encodeURIComponent(patientId)}${path}`, { ...options, token });
  const patient = useLoad(patientId, () => call<PatientView>(''));
  useReloadWhile(patient, ({ isReading }) => isReading);
  const [drawer, setDrawer] = useState<Opens | 'history'>();
  const [saves, setSaves] = useState(0);
  const [refreshes, setRefreshes] = useState(0);
  const close = (): void => setDrawer(undefined);

  function refresh(): void {
    setRefreshes((count) => count + 1);
    patient.reload();
  }

  async function save(path: string, body: unknown): Promise<void> {
    await call(path, { body });
    close();
    setSaves((count) => count + 1);
    refresh();
  }

  async function loadSource(query: Opens): Promise<SourceView> {
    const source = await call<SourceView>('/source', { query });
    if (source.hasChanged) refresh();
    return source;
  }

  const title = patient.data ? (patient.data.name ?? 'Unnamed patient') : 'Gleaner';
  return (
    <Page
      title={title}
      bar={patient.data && <span className="muted">{identify(patient.data)}</span>}
      end={user}
      banner={banner}
    >
      {patient.data?.isReading && (
        <Notice>Gleaner is still reading this chart, and the page will follow.</Notice>
      )}
      <WhenLoaded loaded={patient}>
        {(view) => (
          <div className="columns">
            <div className="stack">
              <ScreeningPanel screening={view.screening} onOpen={setDrawer} onRefresh={refresh} />
              {view.prostate.length > 0 && (
                <ProstatePanel cases={view.prostate} onOpen={setDrawer} />
              )}
              <OtherReportsPanel reports={view.otherReports} onOpen={setDrawer} />
            </div>
            <div className="stack">
              <SmokingPanel
                view={view}
                onOpen={setDrawer}
                onEnter={() => setDrawer('history')}
                withdraw={(entryId) => save('/withdrawals', { entryId })}
              />
              {view.reviews.length > 0 && (
                <ReviewsPanel reviews={view.reviews} onOpen={setDrawer} />
              )}
              <ObservationsPanel
                key={`${refreshes} ${view.isReading}`}
                load={() => call<ObservationsView>('/observations')}
                onOpen={setDrawer}
              />
            </div>
          </div>
        )}
      </WhenLoaded>
      <p className="unseen" role="status">
        {saves > 0 && `Change ${saves} is saved.`}
      </p>
      {drawer === 'history' && (
        <HistoryDrawer
          patient={title}
          save={(entry) => save('/smoking-history', entry)}
          onClose={close}
        />
      )}
      {typeof drawer === 'object' && (
        <ChartSource
          patient={title}
          load={() => loadSource(drawer)}
          save={(verdict) => save('/reviews', verdict)}
          onClose={close}
        />
      )}
    </Page>
  );
}

interface ChartSourceProps {
  readonly patient: string;
  readonly load: () => Promise<SourceView>;
  readonly save: (verdict: VerdictBody) => Promise<void>;
  readonly onClose: () => void;
}

function ChartSource({ patient, load, save, onClose }: ChartSourceProps): ReactNode {
  const loaded = useLoad('source', load);
  return <SourceDrawer subject={patient} loaded={loaded} save={save} onClose={onClose} />;
}

function identify({ age, birthDate, mrn }: PatientView): string {
  const facts = [
    age !== undefined && `Age ${age}`,
    birthDate && `born ${formatDate(birthDate)}`,
    mrn && `MRN ${mrn}`,
  ];
  return facts.filter(Boolean).join(' · ');
}
