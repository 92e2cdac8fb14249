// Hooks through `gleaner serve`, with SQLite, the audit trail and write-back on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { HOOK_QUERIES } from '../src/fhir/chart/queries.ts';
import { daysAgo, inline, note, patient } from '../test/support/chart.ts';
import { spawnGleaner } from '../test/support/gleaner-process.ts';
import { createHookSigner } from '../test/support/hook-jwt.ts';
import { startPlainFhirServer } from '../test/support/plain-fhir-server.ts';
import { hookRequest, searchset } from '../test/support/service.ts';
import { until } from '../test/support/until.ts';
import { sendAll, type Call } from './support/load.ts';
import { scratchFolder } from './support/processes.ts';
import { report } from './support/ratio.ts';

const ROUTINE = 'Blood pressure is controlled, and the knee is better. '.repeat(20);
const SMOKER = `${ROUTINE}Current smoker, 35 pack-years.`;
const DUE = 'screeningDue';

const fhir = await startPlainFhirServer();
const signer = await createHookSigner({ alg: 'RS384' });
const bare = spawn(process.execPath, ['bench/support/bare-express.js']);
const floorUrl = `http://127.0.0.1:${Number(await once(bare.stdout, 'data'))}`;

async function serve(args: string[], settings = {}) {
  const server = spawnGleaner(['serve', '--port', '0', ...args], {
    GLEANER_FHIR_URL: fhir.fhirUrl,
    GLEANER_DATABASE_URL: join(scratchFolder(), 'gleaner.db'),
    ...settings,
  });
  return {
    ...server,
    url: `${(await server.logged('Listening')).url}/cds-services/lung-screening`,
  };
}

/** A call with everything prefetched, for a patient with this many notes. */
function prefetched(count: number): Call {
  const subject = fhir.save(patient());
  const notes = Array.from({ length: count }, (_, age) =>
    fhir.save(note(subject, age % 4 === 0 ? SMOKER : ROUTINE, { date: daysAgo(30 * age) })),
  );
  const nothing = Object.fromEntries(Object.keys(HOOK_QUERIES).map((key) => [key, searchset([])]));
  const prefetch = { ...nothing, patient: subject, documents: searchset(notes) };
  return { body: JSON.stringify(hookRequest(fhir.fhirUrl, subject.id, { prefetch })) };
}

const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** The median of three rounds, after one that warms both up. */
async function race(
  label: string,
  url: string,
  makeCalls: () => Call[] | Promise<Call[]>,
  atLeast?: number,
) {
  const rounds = [];
  for (let round = 0; round <= 3; round += 1) {
    const calls = await makeCalls();
    const floor = await sendAll(floorUrl, calls, DUE);
    const ours = await sendAll(url, calls, DUE);
    if (round > 0) rounds.push({ ...ours, share: ours.perSecond / floor.perSecond, floor });
    await untilQuiet();
  }
  const { share, perSecond, p99Ms, floor } = rounds.sort((a, b) => a.share - b.share)[1]!;
  report(`${label}: share of bare Express`, share, { atLeast });
  report(`${label}: a second`, perSecond);
  report(`${label}: p99 in ms (bare Express ${floor.p99Ms.toFixed(0)})`, p99Ms);
}

/** Write-back goes on after a round, and would slow the next round's floor. */
async function untilQuiet() {
  let seen = -1;
  await until(() => seen === (seen = fhir.requests.length), 120_000, 700);
}

const open = await serve(['--no-auth']);
const short = many(50, () => prefetched(5));
const long = many(50, () => prefetched(100));
await race('5 notes, read before', open.url, () => many(4000, (index) => short[index % 50]!), 0.25);
await race('100 notes, read before', open.url, () => many(500, (index) => long[index % 50]!));
await race('5 notes, new patient', open.url, () => many(500, () => prefetched(5)));

const closed = await serve([], { GLEANER_TRUSTED_ISSUERS: signer.trustedIssuers });
const signed = async (index: number) => ({
  ...short[index % 50]!,
  token: await signer.sign(closed.url),
});
await race('5 notes, with an RS384 JWT', closed.url, () => Promise.all(many(3000, signed)));

const { id } = fhir.save(patient());
for (let age = 0; age < 300; age += 1) {
  const binary = fhir.save({
    resourceType: 'Binary',
    contentType: 'text/plain',
    ...inline(age === 299 ? SMOKER : ROUTINE),
  });
  fhir.save(note(id, { url: `Binary/${binary.id}` }, { date: daysAgo(age) }));
}
fhir.faults.latencyMs = 50;
const unfetched = [{ body: JSON.stringify(hookRequest(fhir.fhirUrl, id)) }];
const first = await sendAll(open.url, unfetched, 'Not read yet');
await untilQuiet();
const later = await sendAll(open.url, unfetched, DUE);
report('300 new documents at 50 ms a request: first card, in ms', first.medianMs, { atMost: 500 });
report('300 new documents at 50 ms a request: whole card, in ms', later.medianMs, { atMost: 500 });

bare.kill();
signer.close();
await Promise.all([open.stop(), closed.stop(), fhir.close()]);
