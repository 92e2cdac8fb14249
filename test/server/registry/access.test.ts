import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { startHospital, type Hospital } from '../../../src/demo/hospital/index.ts';
import { registerRegistry, registrySettings } from '../../../src/demo/registry.ts';
import type { Environment } from '../../../src/runtime/settings.ts';
import { instantIn } from '../../../src/store/batches.ts';
import type { Engine } from '../../../src/store/tables.ts';
import { afterThisTest, createDatabase, ENGINES } from '../../support/databases.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';
import { serve } from './support.ts';

let hospital: Hospital;
beforeAll(async () => void (hospital = await startHospital()));
afterAll(() => hospital.close());

const cookiesOf = (reply: Response) =>
  reply.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
const follow = (url: string, cookie = '') =>
  fetch(url, { redirect: 'manual', headers: { cookie } });
const statusOf = async (url: string, headers = {}, path = 'worklist') =>
  (await fetch(`${url}/registry/api/${path}`, { headers })).status;

async function start(engine: Engine, extra: Environment = {}) {
  const settings = {
    GLEANER_FHIR_URL: hospital.fhirUrl,
    GLEANER_DATABASE_URL: await createDatabase(engine),
    GLEANER_TRUSTED_ISSUERS: `${hospital.url}=${hospital.jwksUrl}`,
    ...registrySettings(hospital),
    ...extra,
  };
  const server = await serve(settings, true);
  registerRegistry(hospital, server);

  /** Goes as far as the provider's redirect back. */
  async function leave(user: string) {
    const left = await follow(`${server.url}/registry/sign-in`);
    const back = await follow(`${left.headers.get('location')}&user=${user}`);
    return { callback: back.headers.get('location')!, attempt: cookiesOf(left) };
  }
  async function signIn(user = 'demo-registrar') {
    const { callback, attempt } = await leave(user);
    const reply = await follow(callback, attempt);
    return { reply, cookie: cookiesOf(reply), landing: reply.headers.get('location') };
  }
  return { ...server, settings, leave, signIn };
}

/** In one process, two servers would wait on each other's SQLite lock. */
async function serveApart(settings: Record<string, string>): Promise<{ url: string }> {
  const server = spawnGleaner(['serve', '--port', '0'], settings);
  afterThisTest(() => server.stop());
  return server.logged('Listening');
}

describe.each(ENGINES)('on %s', (engine) => {
  test('a session opens every server until its user signs out', async () => {
    const { url, settings, signIn, gleaner } = await start(engine);
    const second = await serveApart(settings);
    const { cookie, reply } = await signIn();
    expect(reply.headers.getSetCookie().at(-1)).toMatch(/Path=\/registry; HttpOnly; SameSite=Lax$/);
    expect(await statusOf(second.url, { cookie })).toBe(200);

    await fetch(`${second.url}/registry/api/sign-out`, { method: 'POST', headers: { cookie } });
    expect(await statusOf(url, { cookie })).toBe(401);
    const trail = await gleaner.db.selectFrom('audit').selectAll().orderBy('id').execute();
    const actor = `demo-registrar via ${hospital.url}`;
    expect(trail).toMatchObject(
      ['sign-in', 'view', 'sign-out'].map((action) => ({ actor, action: `registry.${action}` })),
    );
  });

  test('use keeps a session alive, but not past ten hours', async () => {
    const { url, signIn, gleaner } = await start(engine);
    const { cookie } = await signIn();
    const minutesLeftAfterUse = async (ageMinutes: number) => {
      const times = { started_at: instantIn(-ageMinutes * 60_000), expires_at: instantIn(60_000) };
      await gleaner.db.updateTable('registry_sessions').set(times).execute();
      await statusOf(url, { cookie });
      const [session] = await gleaner.db.selectFrom('registry_sessions').selectAll().execute();
      return Math.ceil((Date.parse(session!.expires_at) - Date.now()) / 60_000);
    };
    expect(await minutesLeftAfterUse(60)).toBe(30);
    expect(await minutesLeftAfterUse(590)).toBe(10);
  });

  test('a session ends when it runs out, or when the role changes', async () => {
    const { url, settings, signIn, gleaner } = await start(engine);
    const { cookie } = await signIn();
    const stricter = await serveApart({ ...settings, GLEANER_REGISTRY_ROLE: 'chief' });
    expect(await statusOf(stricter.url, { cookie })).toBe(401);
    const past = new Date(Date.now() - 1).toISOString();
    await gleaner.db.updateTable('registry_sessions').set({ expires_at: past }).execute();
    expect(await statusOf(url, { cookie })).toBe(401);
  });
});

test('every documented route of the registry needs a session', async () => {
  const { url } = await start('sqlite');
  const { paths }: any = await (await fetch(`${url}/openapi.json`)).json();
  const open = [];
  const routes = Object.entries<object>(paths).filter(([path]) => path.startsWith('/registry'));
  for (const [path, methods] of routes) {
    for (const method of Object.keys(methods)) {
      const { status } = await fetch(url + path, { method });
      if (status !== 401) open.push(path);
    }
  }
  expect(routes.length).toBeGreaterThan(15);
  expect(open).toEqual(['/registry/api/session', '/registry/api/sign-out']);
});

test('someone without the role is refused', async () => {
  const { url, signIn } = await start('sqlite');
  const { cookie, landing } = await signIn('demo-clinician');
  expect(landing).toBe(`${url}/registry/?problem=no-role`);
  expect(await statusOf(url, { cookie })).toBe(401);
});

test('a sign-in completes only in the browser that began it', async () => {
  const { leave } = await start('sqlite');
  const [mine, theirs] = [await leave('demo-registrar'), await leave('demo-registrar')];
  const landing = async (cookie: string) =>
    (await follow(theirs.callback, cookie)).headers.get('location');
  expect(await landing('')).toMatch(/problem=expired$/);
  expect(await landing(mine.attempt)).toMatch(/problem=failed$/);
});

test('another site cannot use the session', async () => {
  const { url, signIn } = await start('sqlite');
  const { cookie } = await signIn();
  expect(await statusOf(url, { cookie, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await statusOf(url, { cookie, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await statusOf(url, { cookie, origin: hospital.url }, 'exports/worklist.csv')).toBe(403);
});

test('a provider that gives no configuration keeps the registry shut', async () => {
  const { url } = await start('sqlite', { GLEANER_REGISTRY_ISSUER: `${hospital.url}/nowhere` });
  const reply = await follow(`${url}/registry/sign-in`);
  expect(reply.headers.get('location')).toMatch(/problem=unreachable$/);
});

test('without a provider the registry is off', async () => {
  const { url } = await start('sqlite', {
    GLEANER_REGISTRY_ISSUER: '',
    GLEANER_REGISTRY_CLIENT_ID: '',
  });
  for (const path of ['/registry', '/registry/api/worklist']) {
    const reply = await fetch(url + path);
    expect([reply.status, await reply.text()]).toEqual([404, expect.stringContaining('is off')]);
  }
});

test.each([
  [{ GLEANER_REGISTRY_CLIENT_ID: '' }, /needs both/],
  [{ GLEANER_REGISTRY_ISSUER: 'http://login.invalid' }, /https:.* GLEANER_REGISTRY_ISSUER/],
  [{ GLEANER_PUBLIC_URL: 'http://gleaner.invalid' }, /https:.* GLEANER_PUBLIC_URL/],
])('%j stops the start', async (settings, message) => {
  await expect(start('sqlite', settings)).rejects.toThrow(message);
});
