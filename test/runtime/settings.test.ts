import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { MODEL_SETTINGS } from '../../src/extract/models.ts';
import { SETTINGS } from '../../src/runtime/settings-table.ts';
import { loadSettings, requireFhirUrl, SettingsError } from '../../src/runtime/settings.ts';
import { seeded } from '../support/seeded.ts';

const NAMES = Object.values(SETTINGS).map(({ name }) => name);
const ORIGINS = ['https://a.example', 'https://b.example:8443'];

function problemWith(env) {
  try {
    loadSettings(env);
    return '';
  } catch (error) {
    if (error instanceof SettingsError) return error.message;
    throw error;
  }
}

test('the defaults are closed', () => {
  const settings = loadSettings({ PATH: '/bin' });
  expect(settings).toMatchObject({
    host: '127.0.0.1',
    trustedIssuers: [],
    corsOrigins: [],
    attachmentHosts: [],
  });
  expect(() => requireFhirUrl(settings)).toThrow('GLEANER_FHIR_URL is not set');
});

test.each([
  ['fhirUrl', ' "HTTPS://EHR.example/api/R4//"\r', 'https://ehr.example/api/R4'],
  ['fhirUrl', "''", undefined],
  ['guideline', 'Medicare', 'medicare'],
  ['guideline', '“ACS”', 'acs'],
  ['guideline', ' ', 'uspstf'],
  ['writeBack', 'OFF', false],
  ['writeBack', '0', false],
  ['writeBack', 'True', true],
  ['hookDeadlineMs', '750 ms', 750],
  ['fhirTimeoutMs', '60,000', 60_000],
  ['corsOrigins', 'https://a.example/, B.example:8443,', ORIGINS],
  ['corsOrigins', 'a.example\nb.example:8443', ORIGINS],
  ['corsOrigins', '"a.example" "b.example:8443"', ORIGINS],
  ['corsOrigins', '["https://a.example", "https://b.example:8443"]', ORIGINS],
  ['attachmentHosts', 'localhost:9000;[::1]:80', ['http://localhost:9000', 'http://[::1]']],
  [
    'trustedIssuers',
    'https://a.example/ = https://a.example/keys?v=1, urn:b=keys.json',
    [
      { issuer: 'https://a.example', keySet: 'https://a.example/keys?v=1' },
      { issuer: 'urn:b', keySet: 'keys.json' },
    ],
  ],
])('%s typed as %j is %j', (key, typed, value) => {
  expect(loadSettings({ [SETTINGS[key].name]: typed })[key]).toEqual(value);
});

test.each([
  [{ GLEANER_FHIR_URL: 'ehr.example/fhir' }, 'GLEANER_FHIR_URL must be a URL'],
  [{ GLEANER_FHIR_URL: 'https://me:secret@ehr.example' }, 'no user name'],
  [{ GLEANER_WRITE_BACK: 'never' }, 'GLEANER_WRITE_BACK must be yes or no.'],
  [{ GLEANER_HOOK_DEADLINE_MS: '1.500' }, 'a whole number from 10 to 60000'],
  [{ GLEANER_CORS_ORIGINS: 'a.example, *' }, 'Entry 2 of GLEANER_CORS_ORIGINS'],
  [{ GLEANER_TRUSTED_ISSUERS: 'https://a.example' }, 'ISSUER=KEYS'],
  [{ GLEANER_TRUSTED_ISSUERS: 'a=http://a.example/keys' }, 'https://'],
  [{ GLEANER_CLIENT_SECRET: 'a' }, 'needs GLEANER_CLIENT_ID'],
  [{ GLEANER_FHIR_TOKEN: 'a', GLEANER_PRIVATE_KEY_FILE: 'b' }, 'Set only one of'],
  [{ GLEANER_WRITEBACK: 'no' }, 'Did you mean GLEANER_WRITE_BACK?'],
  [{ GLEANER_DATABASE: 'a' }, 'Did you mean GLEANER_DATABASE_URL?'],
  [{ GLEANER_DATABASE_URL: 'a.db GLEANER_WRITE_BACK=no' }, 'runs on into another'],
  [{ GLEANER_PORT: '1', gleaner_port: '2' }, 'set twice'],
])('%j is refused', (env, message) => {
  expect(problemWith(env)).toContain(message);
});

test('every problem is named at once', () => {
  const env = { GLEANER_PORT: 'x', GLEANER_GUIDELINE: 'x', GLEANER_HOTS: 'x' };
  expect(problemWith(env).split('\n')).toHaveLength(3);
});

test('the names that Kubernetes sets for a Service called gleaner are passed over', () => {
  const settings = loadSettings({
    GLEANER_PORT: 'tcp://gleaner.example:80',
    GLEANER_SERVICE_HOST: 'gleaner.example',
    GLEANER_DB_PORT_5432_TCP_PROTO: 'tcp',
  });
  expect(settings.port).toBe(3000);
});

test('no value crashes the reading or is repeated in a message', async () => {
  const staysSecret = (name, before, after) =>
    !problemWith({ [name]: `${before}MARKER${after}` }).includes('MARKER');
  const before = fc.oneof(fc.string(), fc.constantFrom('https://', 'a=https://'));
  await fc.assert(
    fc.property(fc.constantFrom(...NAMES), before, fc.string(), staysSecret),
    seeded(1, 500),
  );
});

test('the model settings are known', () => {
  expect(NAMES).toEqual(expect.arrayContaining(Object.values(MODEL_SETTINGS)));
});

test('docs/settings.md lists every setting, with its default', () => {
  const page = readFileSync('docs/settings.md', 'utf8');
  const rows = [...page.matchAll(/^\| `(GLEANER_\w+)` *\|([^|]*)\|/gm)];
  expect(rows.map(([, name]) => name).sort()).toEqual([...NAMES].sort());
  const stated = rows.map(([, name, cell]) => [name, /^ *`(.*)` *$/.exec(cell)?.[1]]);
  for (const [name, value] of stated) {
    const { schema } = Object.values(SETTINGS).find((setting) => setting.name === name);
    expect([name, schema.parse(value)]).toEqual([name, schema.parse(undefined)]);
  }
});
