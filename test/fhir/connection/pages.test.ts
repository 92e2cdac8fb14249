import { expect, test } from '@jest/globals';
import { bare, connect, json, scriptedServer } from '../../support/scripted-server.ts';

const note = { resourceType: 'DocumentReference', id: 'note' };
const bundle = (resources, next?) => ({
  resourceType: 'Bundle',
  type: 'searchset',
  entry: resources.map((resource) => ({ resource })),
  link: next ? [{ relation: 'next', url: next }] : [],
});
const outcome = (issue) => ({
  resourceType: 'OperationOutcome',
  issue: [{ severity: 'warning', code: 'processing', ...issue }],
});
const coded = (code) => ({ details: { coding: [{ code }] } });

test('a warning among search results is kept apart, and "no results" is no warning', async () => {
  const server = await scriptedServer(
    json(bundle([note, outcome(coded('4119'))])),
    json(bundle([outcome(coded('4101'))])),
  );
  const { fhir } = connect(server.base);
  expect(await Array.fromAsync(fhir.search('DocumentReference?patient=1'))).toEqual([
    { resources: [note], warnings: ['4119'] },
  ]);
  expect(await Array.fromAsync(fhir.search('DocumentReference?patient=2'))).toEqual([
    { resources: [], warnings: [] },
  ]);
});

test.each([
  [{ diagnostics: 'Unknown parameter "_sort" was ignored' }, []],
  [{ details: { text: 'The search gave no results' } }, []],
  [{ severity: 'information', code: 'informational' }, []],
  [{ severity: 'information', ...coded('4130') }, ['4130']],
  [{ code: 'suppressed', diagnostics: 'No results may be shown' }, ['suppressed']],
  [{ severity: 'error', diagnostics: 'Unknown parameter' }, ['processing']],
  [{ code: 'Jo Sample', ...coded('Jo Sample') }, ['processing']],
])('the issue %j gives the warnings %j', async (issue, warnings) => {
  const { fhir } = connect((await scriptedServer(bare(500))).base);
  expect(fhir.toPage(bundle([outcome(issue)])).warnings).toEqual(warnings);
});

test('paging passes relative links, empty pages and a doubled port', async () => {
  const server = await scriptedServer(
    json(bundle([], '/fhir/DocumentReference?page=2')),
    json(bundle([], '?page=3')),
    (response, request) => {
      const doubled = server.origin.replace(/:\d+$/, '$&$&');
      json(bundle([], `${doubled}/fhir/DocumentReference?page=4`))(response, request);
    },
    json(bundle([note])),
  );
  const pages = await Array.fromAsync(
    connect(server.base).fhir.search('DocumentReference?type=a|b'),
  );
  expect(pages.flatMap((page) => page.resources)).toEqual([note]);
  expect(server.seen.map(({ url }) => url.replace('/fhir/DocumentReference', ''))).toEqual([
    '?type=a%7Cb',
    '?page=2',
    '?page=3',
    '?page=4',
  ]);
});

test('a malformed next link fails the search after the pages before it', async () => {
  const server = await scriptedServer(json(bundle([note], 'http://[broken/fhir')));
  const pages = connect(server.base).fhir.search('DocumentReference');
  expect((await pages.next()).value.resources).toEqual([note]);
  await expect(pages.next()).rejects.toMatchObject({ failure: 'blocked' });
});

test('a next link to another host gets no request, even if it is listed', async () => {
  const other = await scriptedServer(json(bundle([])));
  const server = await scriptedServer(json(bundle([note], `${other.base}/x`)));
  const { fhir } = connect(server.base, { GLEANER_ATTACHMENT_HOSTS: other.origin });
  await expect(Array.fromAsync(fhir.search('Condition'))).rejects.toMatchObject({
    failure: 'blocked',
  });
  expect(other.seen).toEqual([]);
});

test('pages that link in a circle fail the search', async () => {
  const server = await scriptedServer(json(bundle([note], 'Condition?page=2')));
  const search = Array.fromAsync(connect(server.base).fhir.search('Condition'));
  await expect(search).rejects.toMatchObject({ failure: 'malformed' });
  expect(server.seen).toHaveLength(2);
});

test('a prefetched page goes on from its next link, past any search cache', async () => {
  const server = await scriptedServer(json(bundle([note])));
  const { fhir } = connect(server.base);
  const { next } = fhir.toPage(bundle([], 'Procedure?page=2'));
  expect(next).toBe(`${server.base}/Procedure?page=2`);
  expect(await Array.fromAsync(fhir.search(next))).toEqual([{ resources: [note], warnings: [] }]);
  expect(server.seen[0].headers['cache-control']).toBe('no-cache');
});

test.each([[outcome({})], [null], ['text'], [{ resourceType: 'Bundle', entry: {} }]])(
  'the reply %j is never taken for an empty result',
  async (body) => {
    const server = await scriptedServer(json(body));
    const search = Array.fromAsync(connect(server.base).fhir.search('Condition'));
    await expect(search).rejects.toMatchObject({ failure: 'malformed' });
  },
);
