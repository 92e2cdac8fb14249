import { expect, test } from '@jest/globals';
import { bare, connect, json, raw, scriptedServer } from '../../support/scripted-server.ts';

const NOTE = 'Smokes daily, 32 pack-years.';
const binary = {
  resourceType: 'Binary',
  contentType: 'text/plain',
  data: Buffer.from(NOTE).toString('base64'),
};
const textOf = ({ bytes }) => Buffer.from(bytes).toString();

test.each([
  ['inside a Binary', [json(binary)]],
  ['inside a Binary labelled as text', [raw(JSON.stringify(binary), 'text/plain')]],
  ['raw', [raw(NOTE, 'text/plain')]],
  ['raw after JSON is refused', [bare(406), raw(NOTE, 'text/plain')]],
  ['raw after a Binary without data', [json({ resourceType: 'Binary' }), raw(NOTE, 'text/plain')]],
])('a note that comes %s gives its text', async (_, scripts) => {
  const server = await scriptedServer(...scripts);
  const download = await connect(server.base).fhir.download('Binary/a', 'text/plain');
  expect([textOf(download), download.contentType]).toEqual([NOTE, 'text/plain']);
  expect(server.seen.map(({ headers }) => headers.accept)).toEqual(
    ['application/fhir+json', 'text/plain'].slice(0, scripts.length),
  );
});

test.each([
  ['an OperationOutcome', json({ resourceType: 'OperationOutcome' })],
  ['one in XML', raw('<OperationOutcome xmlns="http://hl7.org/fhir"/>', 'application/xml')],
  ['JSON cut short', raw('{"resourceType":"Bin', 'application/fhir+json')],
  ['damaged base64', json({ ...binary, data: 'not: base64!' })],
  ['a sign-in page', raw('<!DOCTYPE html><title>Sign in</title>', 'text/html')],
])('%s with status 200 is not the document', async (_, script) => {
  const server = await scriptedServer(script);
  const download = connect(server.base).fhir.download('Binary/a', 'application/pdf');
  await expect(download).rejects.toMatchObject({ failure: 'malformed' });
});

test('raw bytes arrive unchanged, with the charset that the attachment declares', async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, value) => value));
  const server = await scriptedServer(raw(bytes, 'text/plain'));
  const contentType = 'text/plain; charset=windows-1252';
  const download = await connect(server.base).fhir.download('Binary/a', contentType);
  expect(download).toEqual({ bytes, contentType });
});

test('an attachment or redirect to an unlisted host gets no request', async () => {
  const other = await scriptedServer(raw(NOTE, 'text/plain'));
  const server = await scriptedServer(bare(302, { location: `${other.base}/Binary/a` }));
  const fhir = connect(server.base).fhir.withToken('secret');
  for (const url of [`${other.base}/Binary/a`, 'Binary/a']) {
    await expect(fhir.download(url)).rejects.toMatchObject({ failure: 'blocked' });
  }
  await expect(fhir.read('Patient', '1')).rejects.toMatchObject({ failure: 'blocked' });
  expect(other.seen).toEqual([]);
});

test('a listed host is asked without the token, directly or by redirect', async () => {
  const storage = await scriptedServer(raw(NOTE, 'text/plain'));
  const server = await scriptedServer(bare(307, { location: `${storage.origin}/a?sig=1` }));
  const { fhir } = connect(server.base, { GLEANER_ATTACHMENT_HOSTS: storage.origin });
  for (const url of [`${storage.origin}/a`, 'Binary/a']) {
    expect(textOf(await fhir.withToken('secret').download(url))).toBe(NOTE);
  }
  expect(server.seen[0].headers.authorization).toBe('Bearer secret');
  expect(storage.seen.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test('a listed host cannot steer the token back to another resource', async () => {
  const server = await scriptedServer(bare(401));
  const storage = await scriptedServer(bare(302, { location: `${server.base}/Binary/other` }));
  const { fhir } = connect(server.base, { GLEANER_ATTACHMENT_HOSTS: storage.origin });
  const download = fhir.withToken('secret').download(`${storage.origin}/a`);
  await expect(download).rejects.toMatchObject({ failure: 'unauthorized' });
  expect(server.seen.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});
