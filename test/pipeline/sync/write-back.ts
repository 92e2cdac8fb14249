import { jest } from '@jest/globals';
import type { FhirResource, Observation } from 'fhir/r4.js';
import type { Gleaner } from '../../../src/pipeline/gleaner.ts';
import { readPatient } from '../../../src/pipeline/reading/read-patient.ts';
import { syncPatient } from '../../../src/pipeline/sync/index.ts';
import type { Engine } from '../../../src/store/tables.ts';
import { patient } from '../../support/chart.ts';
import { afterThisTest, createDatabase } from '../../support/databases.ts';
import { startPlainFhirServer, type Faults } from '../../support/plain-fhir-server.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';

export const ID = 'invented';
export const SMOKES = 'Current smoker, 30 pack-years.';
export const margins = (status: string) => `RADICAL PROSTATECTOMY\nSurgical margins: ${status}.`;
export const gleason = (grade: string) =>
  `RADICAL PROSTATECTOMY\nAdenocarcinoma, Gleason ${grade}=7.`;

export const valueOf = ({ valueCodeableConcept, valueQuantity }: Observation) =>
  valueCodeableConcept?.text ?? `${valueQuantity?.value} ${valueQuantity?.unit}`;
export const isStanding = ({ status }: Observation) => status !== 'entered-in-error';

/** Moves the date on, for Gleaner and the server alike. Timers are not affected. */
export function pass(ms: number) {
  const offset = Date.now() + ms - new Date().getTime();
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => new Date().getTime() + offset);
  afterThisTest(() => clock.mockRestore());
}

export async function readAndSync(gleaner: Gleaner, id = ID) {
  await readPatient(gleaner, gleaner.fhir!, id);
  return syncPatient(gleaner, gleaner.fhir!, id);
}

/** One patient on a plain server, and a Gleaner that does only what the test asks. */
export async function startWriteBack(engine: Engine, chart: FhirResource[], faults: Faults = {}) {
  const server = await startPlainFhirServer({ faults });
  afterThisTest(() => server.close());
  for (const resource of [patient({ id: ID }), ...chart]) server.save(resource);
  const url = await createDatabase(engine);
  const open = (databaseUrl = url, settings = {}) =>
    openTestGleaner(databaseUrl, { GLEANER_FHIR_URL: server.fhirUrl, ...settings });
  const gleaner = await open();
  const observations = () => server.search<Observation>('Observation');
  return {
    server,
    gleaner,
    url,
    open,
    observations,
    sync: (id = ID) => readAndSync(gleaner, id),
    standing: () => observations().filter(isStanding).map(valueOf).sort(),
    writes: () => server.requests.filter(({ method }) => method !== 'GET'),
  };
}
