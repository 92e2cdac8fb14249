// Against the demo's server, which offers transactions, conditional writes and Provenance.
import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Observation, Provenance } from 'fhir/r4.js';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import { publicJwk } from '../../../src/fhir/connection/credentials/signing-key.ts';
import { createOne, createTogether } from '../../../src/pipeline/sync/chart-writer.ts';
import { note, pathologyReport, patient } from '../../support/chart.ts';
import { afterThisTest, createDatabase } from '../../support/databases.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';
import { ID, margins, readAndSync, SMOKES, valueOf } from './write-back.ts';

async function start(settings = {}) {
  const hospital = await startHospital();
  afterThisTest(() => hospital.close());
  const database = await createDatabase('sqlite');
  const keyFile = join(dirname(database), 'key.pem');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' });
  writeFileSync(keyFile, privateKey.export({ type: 'pkcs8', format: 'pem' }));
  hospital.registerClient({
    clientId: 'gleaner',
    jwks: { keys: [await publicJwk({ privateKey, algorithm: 'ES384' })] },
  });
  const gleaner = await openTestGleaner(database, {
    GLEANER_FHIR_URL: hospital.fhirUrl,
    GLEANER_CLIENT_ID: 'gleaner',
    GLEANER_PRIVATE_KEY_FILE: keyFile,
    ...settings,
  });
  await hospital.save(patient({ id: ID }));
  async function requests(interaction: string) {
    const { values } = await gleaner.metrics.fhirRequests.get();
    return values
      .filter(({ labels }) => labels.interaction === interaction)
      .map(({ value }) => value);
  }
  return {
    hospital,
    gleaner,
    requests,
    written: () => hospital.search<Observation>('Observation'),
  };
}

test('writes in one transaction, with a Provenance that names each source', async () => {
  const { hospital, gleaner, requests, written } = await start();
  const source = await hospital.save(note(ID, SMOKES));
  await readAndSync(gleaner);
  expect((await written()).map(valueOf).sort()).toEqual(['30 pack-years', 'Current smoker']);
  expect([await requests('transaction'), await requests('create')]).toEqual([[1], []]);
  const links = (await hospital.search<Provenance>('Provenance')).map(({ target, entity }) =>
    [target[0].reference, entity?.[0].what.reference].join(' from '),
  );
  const expected = (await written()).map(
    ({ id }) => `Observation/${id} from DocumentReference/${source.id}`,
  );
  expect(links.sort()).toEqual(expected.sort());
});

test('a conditional create that is repeated makes no second Observation', async () => {
  const { hospital, gleaner, written } = await start();
  await hospital.save(pathologyReport(ID, margins('positive')));
  await readAndSync(gleaner);
  const [{ id, ...again }] = await written();
  const offered = await gleaner.fhir!.capabilities();
  expect((await createOne(gleaner.fhir!, offered, again)).id).toBe(id);
  expect((await createTogether(gleaner.fhir!, offered, [again]))[0].id).toBe(id);
  expect(await written()).toHaveLength(1);
});

test('records an amendment with a Provenance, and retracts with the report', async () => {
  const { hospital, gleaner, written } = await start();
  const steps = [
    ['positive', 'final'],
    ['negative', 'amended'],
    ['negative', 'entered-in-error'],
  ] as const;
  for (const [margin, status] of steps) {
    await hospital.save(pathologyReport(ID, margins(margin), { id: 'report', status }));
    await readAndSync(gleaner);
    expect((await written()).map((each) => [valueOf(each), each.status])).toEqual([
      [`Margin ${margin}`, status],
    ]);
  }
  expect(await hospital.search('Provenance')).toHaveLength(2);
});

test('writes one by one when it may not write Provenance', async () => {
  const { hospital, gleaner, written } = await start({
    GLEANER_SCOPES: 'system/*.rs system/Observation.cu',
  });
  await hospital.save(note(ID, SMOKES));
  expect((await readAndSync(gleaner)).problem).toBeUndefined();
  expect(await written()).toHaveLength(2);
  expect(await hospital.search('Provenance')).toEqual([]);
});
