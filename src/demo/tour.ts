import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Observation } from 'fhir/r4.js';
import { packageFile } from '../package/files.ts';
import type { Card } from '../server/cards/card.ts';
import type { ServiceDefinition } from '../server/hooks/services.ts';
import { findStatus } from '../store/records.ts';
import { CdsClient } from './ehr/cds-client.ts';
import { readFixtureCharts } from './patients/index.ts';
import type { Demo } from './start.ts';

const STOPS = [
  ['demo-due-current', 'lung-screening'],
  ['demo-history-needed', 'lung-screening'],
  ['demo-never-smoker', 'lung-screening'],
  ['demo-prostatectomy', 'prostate-pathology'],
] as const;
const WRITE_BACK_WAIT_MS = 10_000;

/** Calls the hooks as an EHR would, and prints the cards and what reached the chart. */
export async function showTour(demo: Demo, print: (text: string) => void): Promise<void> {
  const { server, hospital } = demo;
  const client = new CdsClient(hospital, server.url);
  const services = await client.discover();
  const charts = readFixtureCharts();
  print('Gleaner demo. Every patient here is invented.');
  for (const [patientId, serviceId] of STOPS) {
    const service = services.find(({ id }) => id === serviceId) as ServiceDefinition;
    const cards = await client.callHook(service, patientId);
    print(`\n== ${patientId}: ${charts.find(({ id }) => id === patientId)?.shows}`);
    print(cards.map(describeCard).join('\n') || 'No card.');
    const written = await writtenObservations(demo, patientId);
    print(['Observations written to the chart:', ...written.map(describeObservation)].join('\n'));
  }
  const request = relative('.', packageFile('cds-hooks/requests/lung-screening.json'));
  print(`
EHR page:      ${hospital.url}
Registry:      ${server.url}/registry  (sign in as the registrar; a backfill is filling it)
CDS services:  ${server.url}/cds-services
FHIR server:   ${hospital.fhirUrl}

Try:
  curl -H 'Content-Type: application/json' -d '@${request}' ${server.url}/cds-services/lung-screening
  curl '${hospital.fhirUrl}/Observation?patient=demo-due-current'

Ctrl-C stops the demo.`);
}

async function writtenObservations({ server, hospital }: Demo, id: string): Promise<Observation[]> {
  const giveUpAt = Date.now() + WRITE_BACK_WAIT_MS;
  while ((await findStatus(server.gleaner.db, id))?.sync_due !== null && Date.now() < giveUpAt) {
    await sleep(20);
  }
  const observations = await hospital.search<Observation>(`Observation?patient=Patient/${id}`);
  return observations.filter(({ device }) => device);
}

function describeCard({ summary, detail }: Card): string {
  const plain = detail.replace(/\\(.)|\*\*|\u2060/g, '$1').replaceAll('\n\n', '\n');
  return `Card: ${summary}\n${plain.replace(/^/gm, '  ')}`;
}

function describeObservation(observation: Observation): string {
  const { code, valueQuantity, valueCodeableConcept, valueDateTime } = observation;
  const value = valueCodeableConcept?.text ?? valueQuantity?.value ?? valueDateTime;
  const day = observation.effectiveDateTime?.slice(0, 10);
  return `  ${code.text} (${code.coding?.[0]?.code}): ${value}, ${day}`;
}
