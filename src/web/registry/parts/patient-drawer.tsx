import { useState, type ReactNode } from 'react';
import type { Opens, PatientView } from '../../../server/api/patient-schema.ts';
import { useLoad } from '../../lib/use-load.ts';
import { HistoryDrawer } from '../../patient/history-drawer.tsx';
import { OtherReportsPanel, ProstatePanel } from '../../patient/prostate-panel.tsx';
import { ReviewsPanel } from '../../patient/reviews-panel.tsx';
import { ScreeningPanel } from '../../patient/screening-panel.tsx';
import { SmokingPanel } from '../../patient/smoking-panel.tsx';
import { Drawer } from '../../ui/layout.tsx';
import { WhenLoaded } from '../../ui/states.tsx';
import { call } from '../api.ts';
import { RegistrySource } from './source.tsx';
import { nameWithMrn, type Named } from './subject.tsx';
import '../../patient/patient.css';

interface PatientDrawerProps {
  readonly patient: Named & { readonly patientId: string };
  readonly subject: 'screening' | 'prostate';
  readonly onChange: () => void;
  readonly onClose: () => void;
}

/** The evidence behind a row, in the panels of the SMART app. */
export function PatientDrawer({
  patient,
  subject,
  onChange,
  onClose,
}: PatientDrawerProps): ReactNode {
  const { patientId } = patient;
  const path = `patients/${encodeURIComponent(patientId)}`;
  const loaded = useLoad(path, () => call<PatientView>(path));
  const [opened, open] = useState<Opens | 'history'>();
  const title = nameWithMrn(patient);
  const close = (): void => open(undefined);
  const reload = (): void => {
    loaded.reload();
    onChange();
  };
  const save = async (route: string, body: unknown): Promise<void> => {
    await call(`${path}/${route}`, { body });
    close();
    reload();
  };
  const screeningPanels = (view: PatientView): ReactNode => (
    <>
      <ScreeningPanel screening={view.screening} onOpen={open} onRefresh={reload} />
      <SmokingPanel
        view={view}
        onOpen={open}
        onEnter={() => open('history')}
        withdraw={(entryId) => save('withdrawals', { entryId })}
      />
    </>
  );
  return (
    <>
      <Drawer title={title} onClose={onClose}>
        <WhenLoaded loaded={loaded}>
          {(view) => (
            <div className="stack">
              {subject === 'screening' && screeningPanels(view)}
              {subject === 'prostate' && <ProstatePanel cases={view.prostate} onOpen={open} />}
              <OtherReportsPanel reports={view.otherReports} onOpen={open} />
              {view.reviews.length > 0 && <ReviewsPanel reviews={view.reviews} onOpen={open} />}
            </div>
          )}
        </WhenLoaded>
      </Drawer>
      {opened === 'history' && (
        <HistoryDrawer
          patient={title}
          save={(entry) => save('smoking-history', entry)}
          onClose={close}
        />
      )}
      {typeof opened === 'object' && (
        <RegistrySource
          title={title}
          address={{ ...opened, patientId }}
          onChange={reload}
          onClose={close}
        />
      )}
    </>
  );
}
