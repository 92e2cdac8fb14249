import { useState, type ReactNode } from 'react';
import type { CardsView, OutcomeBody, SetupView } from '../../demo/ehr/schemas.ts';
import type { ObservationsView } from '../../server/smart/observations.ts';
import { request } from '../lib/request.ts';
import { useAction } from '../lib/use-action.ts';
import { useLoad } from '../lib/use-load.ts';
import { ObservationsPanel } from '../review/observations-panel.tsx';
import { Button, Field } from '../ui/controls.tsx';
import { Empty, Failure, Notice, WhenLoaded } from '../ui/states.tsx';
import { CdsCard } from './cds-card.tsx';

type Patient = SetupView['patients'][number];

interface ChartsProps {
  readonly patients: readonly Patient[];
  readonly openId: string;
}

export function Charts({ patients, openId }: ChartsProps): ReactNode {
  const open = openId ? patients.find(({ id }) => id === openId) : patients[0];
  return (
    <div className="charts">
      <nav className="patients" aria-label="Patients">
        {patients.map(({ id, name, shows }) => (
          <a key={id} href={`#${id}`} aria-current={id === open?.id ? 'page' : undefined}>
            <strong>{name}</strong>
            <small>{shows}</small>
          </a>
        ))}
      </nav>
      <div className="patient-menu">
        <Field label="Patient">
          <select value={open?.id} onChange={(event) => location.assign(`#${event.target.value}`)}>
            {patients.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      </div>
      {open ? <Chart key={open.id} patient={open} /> : <Empty>Pick a patient.</Empty>}
    </div>
  );
}

function Chart({ patient }: { readonly patient: Patient }): ReactNode {
  const { id, name, age, gender, shows } = patient;
  const [appUrl, setAppUrl] = useState<string>();
  const { run, error } = useAction();
  const launch = (): void =>
    run(async () => {
      const { url } = await request<{ url: string }>(`api/patients/${id}/launches`, { body: {} });
      setAppUrl(url);
    });
  return (
    <div className="stack">
      <div className="row spread">
        <div>
          <h2 className="patient-name">{name}</h2>
          <p className="muted">
            {age}, {gender}. {shows}.
          </p>
        </div>
        {appUrl ? (
          <Button onClick={() => setAppUrl(undefined)}>Back to the chart</Button>
        ) : (
          <Button onClick={launch}>Open Gleaner</Button>
        )}
      </div>
      <Failure error={error} />
      {appUrl ? (
        <iframe title="Gleaner" src={appUrl} />
      ) : (
        <Cards patientId={id} onLaunch={launch} />
      )}
    </div>
  );
}

interface CardsProps {
  readonly patientId: string;
  readonly onLaunch: () => void;
}

function Cards({ patientId, onLaunch }: CardsProps): ReactNode {
  const base = `api/patients/${patientId}`;
  const view = useLoad(patientId, () => request<CardsView>(`${base}/views`, { body: {} }));
  const [sent, setSent] = useState<OutcomeBody['outcome']>();
  async function answer(body: OutcomeBody): Promise<void> {
    await request('api/outcomes', { body });
    setSent(body.outcome);
    view.reload();
  }
  return (
    <WhenLoaded loaded={view}>
      {({ cards, orders }) => (
        <>
          {sent && <Notice tone="good">Gleaner was told that the card was {sent}.</Notice>}
          {orders.length > 0 && <Notice>On order: {orders.join('; ')}.</Notice>}
          {cards.length === 0 && (
            <div className="panel">
              <Empty>No card for this patient. Open Gleaner to see why.</Empty>
            </div>
          )}
          {cards.map((card) => (
            <CdsCard key={card.uuid} card={card} answer={answer} onLaunch={onLaunch} />
          ))}
          <ObservationsPanel load={() => request<ObservationsView>(`${base}/observations`)} />
        </>
      )}
    </WhenLoaded>
  );
}
