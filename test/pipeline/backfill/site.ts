// A store and a FHIR server, and ways to run a backfill between them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from '@jest/globals';
import type { Observation } from 'fhir/r4.js';
import { isOwnObservation } from '../../../src/fhir/observations/identity.ts';
import { runBackfill } from '../../../src/pipeline/backfill/index.ts';
import { EXCLUDING_TYPES } from '../../../src/pipeline/backfill/lists.ts';
import type { BackfillRequest } from '../../../src/pipeline/backfill/request.ts';
import type { RunListener } from '../../../src/pipeline/backfill/run.ts';
import type { Gleaner } from '../../../src/pipeline/gleaner.ts';
import type { Engine } from '../../../src/store/tables.ts';
import { afterThisTest, createDatabase } from '../../support/databases.ts';
import { startPlainFhirServer } from '../../support/plain-fhir-server.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';

export const SMOKER = 'Current every day smoker with a 30 pack-year history.';
export const BLAND = 'Blood pressure is fine.';

/** Also checks, for every test, that the counts add up. */
export async function backfill(
  gleaner: Gleaner,
  request: Partial<BackfillRequest> = {},
  listener?: RunListener,
) {
  const whole = { source: { type: 'search' }, trigger: 'command', ...request } as const;
  const record = (await runBackfill(gleaner, whole, listener))!;
  const { seen, unchanged, read, unreadable, skipped } = record.counts;
  expect(unchanged + read + unreadable + skipped).toBe(seen);
  return record;
}

export async function openSite(engine: Engine = 'sqlite', extra: Record<string, string> = {}) {
  const server = await startPlainFhirServer();
  afterThisTest(() => server.close());
  const settings = {
    GLEANER_FHIR_URL: server.fhirUrl,
    GLEANER_DATABASE_URL: await createDatabase(engine),
    ...extra,
  };
  const reopen = (more = {}) =>
    openTestGleaner(settings.GLEANER_DATABASE_URL, { ...settings, ...more });
  return {
    server,
    settings,
    reopen,
    gleaner: await reopen(),
    saveAll: (...resources) => resources.forEach((resource) => server.save(resource)),
    chart: () => standingValues(server.search<Observation>('Observation')),
    /** The requests since the last call, as "GET Binary/1". */
    requests: () => server.requests.splice(0).map(({ method, url }) => `${method} ${url}`),
  };
}

/** What Gleaner has written and not retracted, as "patient value". */
export function standingValues(observations: Observation[]) {
  return observations
    .filter((each) => isOwnObservation(each) && each.status !== 'entered-in-error')
    .map(({ subject, valueQuantity, valueCodeableConcept }) => {
      const value = valueQuantity?.value ?? valueCodeableConcept?.text;
      return `${subject!.reference!.replace('Patient/', '')} ${value}`;
    })
    .sort();
}

export async function decisions({ db }: Gleaner) {
  const rows = await db.selectFrom('registry_patients').select(['patient_id', 'outcome']).execute();
  return Object.fromEntries(rows.map((row) => [row.patient_id, row.outcome]));
}

export function binary(id: string, text: string) {
  const data = Buffer.from(text).toString('base64');
  return { resourceType: 'Binary', id, contentType: 'text/plain', data } as const;
}

export const ndjson = (...lines: (object | string)[]) =>
  lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');

export const filesIn = (path: string) => ({ source: { type: 'files', path } as const });
export const offline = async (engine: Engine = 'sqlite') =>
  openTestGleaner(await createDatabase(engine));
export const deletion = (url: string) => ({
  resourceType: 'Bundle',
  type: 'transaction',
  entry: [{ request: { method: 'DELETE', url } }],
});

/** With an empty file for each type that can exclude a patient. */
export function wholeExport(files: Record<string, string | Uint8Array>) {
  const empty = Object.fromEntries(EXCLUDING_TYPES.map((type) => [`${type}.ndjson`, '']));
  return filesIn(folderWith({ ...empty, ...files }));
}

export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-export-'));
  afterThisTest(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
