import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { note, patient } from '../../support/chart.ts';
import { spawnGleaner, type GleanerProcess } from '../../support/gleaner-process.ts';
import { startPlainFhirServer, type PlainFhirServer } from '../../support/plain-fhir-server.ts';
import { hookRequest } from '../../support/service.ts';
import { until } from '../../support/until.ts';
import { writtenTo } from '../../support/written.ts';

let fhir: PlainFhirServer;
let folder: string;
let settings: Record<string, string>;
let server: GleanerProcess | undefined;

beforeEach(async () => {
  fhir = await startPlainFhirServer();
  folder = mkdtempSync(join(tmpdir(), 'gleaner-serve-'));
  settings = { GLEANER_FHIR_URL: fhir.fhirUrl, GLEANER_DATABASE_URL: join(folder, 'gleaner.db') };
  fhir.save(patient({ id: 'p1' }));
  fhir.save(note('p1', 'Current smoker, Zanzibar, 30 pack-years.'));
});
afterEach(async () => {
  await server?.stop();
  await fhir.close();
  rmSync(folder, { recursive: true });
});

const run = (...args: string[]) => spawnGleaner(args, settings).ended;

async function serve() {
  server = spawnGleaner(['serve', '--no-auth', '--port', '0'], settings);
  const { url } = await server.logged('Listening');
  return (context = {}) =>
    fetch(`${url}/cds-services/lung-screening`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(hookRequest(fhir.fhirUrl, 'p1', { context })),
    });
}

test.each([
  [[], {}, 'GLEANER_TRUSTED_ISSUERS is not set'],
  [['--no-auth', '--host', '0.0.0.0'], {}, 'only on loopback'],
  [['--no-auth'], { GLEANER_FHIR_URL: '' }, 'GLEANER_FHIR_URL is not set'],
  [['--no-auth'], { GLEANER_GUIDELINE: 'nccn' }, 'GLEANER_GUIDELINE must be one of'],
  [['--no-auth', '--port', 'http'], {}, 'A port is a whole number'],
])(
  'serve %j with %j exits with 2, names the cause and leaves no file',
  async (args, env, cause) => {
    Object.assign(settings, env);
    expect(await run('serve', ...args)).toEqual({
      code: 2,
      output: expect.stringContaining(cause),
    });
    expect(existsSync(settings.GLEANER_DATABASE_URL)).toBe(false);
  },
);

test('a port in use is named', async () => {
  const { port } = new URL(fhir.fhirUrl);
  expect(await run('serve', '--no-auth', '--port', port)).toEqual({
    code: 2,
    output: `gleaner: Cannot listen on port ${port} of 127.0.0.1: it is in use.\n`,
  });
});

test('SIGTERM lets a hook in hand finish, and a restart writes its findings once', async () => {
  settings.GLEANER_HOOK_DEADLINE_MS = '20000';
  const call = await serve();
  fhir.faults.latencyMs = 300;
  const reply = call();
  await until(() => fhir.requests.length > 0);
  const stopped = server.stop('SIGTERM');
  expect((await (await reply).json()).cards).toHaveLength(1);
  expect((await stopped).code).toBe(0);
  fhir.faults.latencyMs = 0;
  await (
    await serve()
  )();
  await until(() => writtenTo(fhir).length === 2);
});

test('erase leaves no word of the patient on disk, and the audit trail says so', async () => {
  const call = await serve();
  await call({ userId: '=cmd()' });
  await until(() => writtenTo(fhir).length === 2);
  const isOnDisk = () =>
    readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes('Zanzibar'));
  expect(isOnDisk()).toBe(true);

  expect(await run('erase', 'Patient/p1')).toEqual({
    code: 0,
    output: 'Erased Patient/p1 from the store.\n',
  });
  expect(isOnDisk()).toBe(false);
  expect((await run('erase', 'p1')).code).toBe(1);
  expect((await run('audit', '--patient', '')).code).toBe(2);
  const piped = spawnGleaner(['audit'], settings);
  piped.closeOutput();
  expect(await piped.ended).toEqual({ code: 0, output: '' });
  const { output } = await run('audit', '--patient', 'p1', '--since', '1 Jan 2020');
  expect(output).toContain(",'=cmd() via an unsigned call,hook,p1,");
  expect(output).toContain('at the command line,erase,p1,');

  // Read again, the patient's Observations are found in the chart and not written twice.
  const asked = fhir.requests.length;
  await call();
  await until(async () => JSON.parse((await run('runs', '--json')).output).pending.length === 0);
  expect(fhir.requests.slice(asked).filter(({ method }) => method === 'POST')).toEqual([]);
});
