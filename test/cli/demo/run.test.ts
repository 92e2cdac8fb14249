import { readdirSync, readFileSync } from 'node:fs';
import type { Observation } from 'fhir/r4.js';
import { isOwnObservation } from '../../../src/fhir/observations/identity.ts';
import { spawnGleaner, type GleanerProcess } from '../../support/gleaner-process.ts';
import { hookRequest } from '../../support/service.ts';
import { until } from '../../support/until.ts';
import { expectValid } from '../../support/validate.ts';

let demo: GleanerProcess;
const printed = (label: string) => new RegExp(`^${label}: +(\\S+)$`, 'm').exec(demo.output())[1];

beforeAll(async () => {
  // The demo must not act on the settings of a real site.
  const settings = { GLEANER_FHIR_URL: 'not a URL' };
  demo = spawnGleaner(['demo', '--port', '0', '--hospital-port', '0'], settings);
  await until(() => demo.output().includes('Ctrl-C'));
});
afterAll(() => demo.stop('SIGINT'));

async function topicsOf(service: string, body: string) {
  const headers = { 'content-type': 'application/json' };
  const reply = await fetch(`${printed('CDS services')}/${service}`, {
    method: 'POST',
    headers,
    body,
  });
  return (await reply.json()).cards.map(({ source }) => source.topic.code).join();
}

test('it prints cards, and the Observations that came back', () => {
  expect(demo.output()).toContain('Card: Lung cancer screening is due: age 61, 40 pack-years');
  expect(demo.output()).toContain('Gleason score (35266-6): Gleason 4+3=7');
});

test('each request in cds-hooks/ gets its card', async () => {
  const topics = {};
  for (const file of readdirSync('cds-hooks/requests')) {
    const service = file.replace('.json', '');
    topics[service] = await topicsOf(service, readFileSync(`cds-hooks/requests/${file}`, 'utf8'));
  }
  expect(topics).toEqual({
    'lung-screening': 'screeningDue',
    'lung-screening-encounter': 'smokingHistoryNeeded',
    'lung-screening-order': 'screeningCriteriaNotMet',
    'tobacco-cessation': 'cessationOffer',
    'prostate-pathology': 'prostateSummary',
  });
});

test.each([
  ['aged-79', 'screeningDue'],
  ['conflicting-totals', 'screeningDue'],
  ['due-former', 'screeningDue'],
  ['html-table', 'screeningDue'],
  ['rtf-binary', 'screeningDue'],
  ['unreadable', 'smokingHistoryNeeded'],
  ['quit-long-ago', ''],
  ['recent-ct', ''],
  ['death-certificate', ''],
])('demo-%s shows what its file says', async (name, topic) => {
  const request = hookRequest(printed('FHIR server'), `demo-${name}`);
  await until(
    async () => (await topicsOf('lung-screening', JSON.stringify(request))) === topic,
    10_000,
  );
  expect(await topicsOf('lung-screening', JSON.stringify(request))).toBe(topic);
});

test('after several hooks, each finding is in the chart once, and is valid', async () => {
  const search = await fetch(`${printed('FHIR server')}/Observation?patient=demo-prostatectomy`);
  const written: Observation[] = (await search.json()).entry
    .map(({ resource }) => resource)
    .filter(isOwnObservation);
  expect(new Set(written.map(({ identifier }) => identifier[0].value)).size).toBe(16);
  expect(written).toHaveLength(16);
  written.forEach(expectValid);
});
