import { generateKeyPairSync } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { check } from '../../../src/cli/check/run.ts';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import { publicKeySet } from '../../../src/fhir/connection/index.ts';
import { loadSettings } from '../../../src/runtime/settings.ts';
import { afterThisTest, bare, json, raw, scriptedServer } from '../../support/scripted-server.ts';

const folder = mkdtempSync(join(tmpdir(), 'gleaner-check-'));
const database = join(folder, 'gleaner.db');
afterAll(() => rmSync(folder, { recursive: true }));

const documentAt = (url) => ({
  resourceType: 'DocumentReference',
  status: 'current',
  subject: { reference: 'Patient/MARKER' },
  content: [{ attachment: { contentType: 'text/plain', url } }],
});

async function report(base, env = {}, patient?) {
  const settings = loadSettings({ GLEANER_FHIR_URL: base, GLEANER_DATABASE_URL: database, ...env });
  const results = await Array.fromAsync(check(settings, patient));
  const lines = results.map(({ status, subject, message }) => `${status} ${subject}: ${message}`);
  expect(lines.join()).not.toContain('MARKER');
  return { lines, fixes: lines.filter((line) => line.startsWith('FIX')) };
}

/** A server that searches only by patient. `faults` maps the start of a path to its reply. */
function ehr(faults = {}, attachmentUrl = 'Binary/MARKER') {
  const bundle = (entry) => json({ resourceType: 'Bundle', entry });
  const usual = {
    metadata: json({ resourceType: 'CapabilityStatement', fhirVersion: '4.0.1' }),
    'Patient/MARKER': json({ resourceType: 'Patient', id: 'MARKER' }),
    'Patient/': bare(404),
    'Patient?': bare(400),
    'DocumentReference?_count': bare(400),
    DocumentReference: bundle([{ resource: documentAt(attachmentUrl) }]),
    Binary: raw('MARKER', 'text/plain'),
    '': bundle([]),
  };
  const routes = [...Object.entries(faults), ...Object.entries(usual)];
  return scriptedServer((response, request) => {
    const [, script] = routes.find(([start]) => request.url.startsWith(`/fhir/${start}`));
    script(response, request);
  });
}

test('a sound setup passes against the demo hospital, with Backend Services', async () => {
  const hospital = await startHospital();
  afterThisTest(() => hospital.close());
  const privateKeyFile = join(folder, 'key.pem');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' });
  writeFileSync(privateKeyFile, privateKey.export({ type: 'pkcs8', format: 'pem' }));
  hospital.registerClient({ clientId: 'gleaner', jwks: await publicKeySet({ privateKeyFile }) });
  await hospital.save({ resourceType: 'Patient', id: 'MARKER' });
  const data = btoa('MARKER');
  await hospital.save({ resourceType: 'Binary', id: 'b', contentType: 'text/plain', data });
  await hospital.save(documentAt('Binary/b'));
  const env = {
    GLEANER_CLIENT_ID: 'gleaner',
    GLEANER_PRIVATE_KEY_FILE: privateKeyFile,
    GLEANER_TRUSTED_ISSUERS: `${hospital.url}=${hospital.jwksUrl}`,
    GLEANER_PUBLIC_URL: 'https://gleaner.example',
  };

  const { lines } = await report(hospital.fhirUrl, env);
  expect(lines.filter((line) => !line.startsWith('ok'))).toEqual([]);
  expect(lines.at(-1)).toBe('ok Binary: An attachment of 6 bytes was downloaded.');

  const unregistered = await report(hospital.fhirUrl, { ...env, GLEANER_CLIENT_ID: 'other' });
  expect(unregistered.fixes).toEqual([expect.stringMatching(/invalid_client.*GLEANER_CLIENT_ID/)]);
});

test('nothing is written to the server or the database', async () => {
  const server = await ehr();
  expect((await report(server.base, {}, 'MARKER')).fixes).toEqual([]);
  expect(new Set(server.seen.map(({ method }) => method))).toEqual(new Set(['GET']));
  expect(existsSync(database)).toBe(false);
});

test('a search that Gleaner can do without is only noted', async () => {
  const { lines, fixes } = await report((await ehr({ Appointment: bare(403) })).base, {}, 'MARKER');
  expect(fixes).toEqual([]);
  expect(lines).toContainEqual(expect.stringMatching(/^note Search: appointments.*do without/));
});

describe('it says what to fix', () => {
  const stu3 = json({ resourceType: 'CapabilityStatement', fhirVersion: '3.0.2' });

  test.each([
    [{}, undefined, 'Add --patient'],
    [{}, '12345', 'not an MRN'],
    [{ '': bare(401) }, 'MARKER', 'Give Gleaner credentials'],
    [{ metadata: stu3 }, 'MARKER', 'FHIR 3.0'],
    [{ metadata: bare(503) }, 'MARKER', 'can be reached'],
    [{ Condition: bare(403) }, 'MARKER', 'system/Condition.read'],
    [{ Binary: bare(403) }, 'MARKER', 'system/Binary.read'],
  ])('on the server (%#)', async (faults, patient, advice) => {
    const { fixes } = await report((await ehr(faults)).base, {}, patient);
    expect(fixes).toEqual([expect.stringContaining(advice)]);
  });

  test('about an attachment host that is not listed', async () => {
    const storage = await scriptedServer(raw('text', 'text/plain'));
    const { fixes } = await report((await ehr({}, `${storage.origin}/MARKER`)).base, {}, 'MARKER');
    expect(fixes).toEqual([expect.stringContaining(`Add ${storage.origin} to it.`)]);
  });

  test("about an issuer's key set", async () => {
    const { base } = await ehr({ keys: bare(404) });
    const { fixes } = await report(base, { GLEANER_TRUSTED_ISSUERS: `a=${base}/keys` }, 'MARKER');
    expect(fixes).toEqual([expect.stringContaining('is not served at its URL')]);
  });

  test('about the database', async () => {
    const notes = join(folder, 'notes.txt');
    writeFileSync(notes, 'This is not a database. '.repeat(20));
    const gone = await scriptedServer(bare(500));
    const { base } = await ehr();
    await gone.close();
    const cases = [
      [notes, 'not a SQLite database'],
      [folder, 'a folder'],
      [join(folder, 'absent', 'a.db'), 'folder does not exist'],
      [gone.origin.replace('http://', 'postgres://me:MARKER@'), 'nothing listens'],
      [gone.origin.replace('http://', 'mysql://me:MARKER@'), 'a file path or a postgres'],
    ];
    for (const [url, advice] of cases) {
      const { fixes } = await report(base, { GLEANER_DATABASE_URL: url }, 'MARKER');
      expect(fixes).toEqual([expect.stringContaining(advice)]);
    }
  });
});

test('a base with no token URL is doubted before the credentials are', async () => {
  const { base } = await scriptedServer(bare(404));
  const { fixes } = await report(base, { GLEANER_CLIENT_ID: 'a', GLEANER_CLIENT_SECRET: 'MARKER' });
  expect(fixes).toEqual([expect.stringContaining('Credentials: Check that GLEANER_FHIR_URL is')]);
});
