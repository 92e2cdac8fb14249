import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { pathSegment, UrlGuard } from '../../../src/fhir/connection/url-guard.ts';
import { failedAs } from '../../../src/fhir/errors.ts';
import { seeded } from '../../support/seeded.ts';

const BASE = 'https://ehr.example/api/R4';
const guard = new UrlGuard(BASE, ['https://files.example']);

function verdict(link, reach, judge = guard) {
  try {
    const { url, takesToken } = judge.admit(link, reach);
    return `${takesToken ? 'token' : 'no token'} ${url.href}`;
  } catch (error) {
    if (failedAs(error, 'blocked')) return 'blocked';
    throw error;
  }
}

describe('a link to the server', () => {
  test.each([
    ['Binary/1', '/Binary/1'],
    ['/Binary/1', '/Binary/1'],
    ['/Condition?page=2', '/Condition?page=2'],
    ['/api/R4/Condition?page=2', '/Condition?page=2'],
    [`${BASE}?_getpages=a`, '?_getpages=a'],
    ['HTTPS://EHR.example/API/r4/Binary/aB', '/Binary/aB'],
    ['https://ehr.example:443:443/api/R4/Binary/1', '/Binary/1'],
    ['http://ehr.example:8080/api/R4/Binary/1', '/Binary/1'],
  ])('%s stays under the base', (link, path) => {
    expect(verdict(link, 'api')).toBe(`token ${BASE}${path}`);
  });

  test('another port is another server when the base names its port', () => {
    const local = new UrlGuard('http://ehr.example:8080/fhir', []);
    expect(verdict('http://ehr.example:9090/fhir/Binary/1', 'attachment', local)).toBe('blocked');
  });
});

test.each([
  'https://other.example/api/R4/Binary/1',
  '//other.example/x',
  '\\\\other.example/x',
  'https://ehr.example.other.example/api/R4/x',
  'https://ehr.example@other.example/api/R4/x',
  'https://user:secret@ehr.example/api/R4/x',
  'http://files.example/x',
  'https://files.example:8443/x',
  'https://ehr.example:80:443/api/R4/x',
  'Binary/..%2f..%2fadmin',
  'Binary/..;/..;/admin',
  'Binary/%252e%252e/admin',
  'file:///notes.txt',
  'urn:uuid:1',
  '#contained',
  '',
])('%s is never requested', (link) => {
  expect(verdict(link, 'attachment')).toBe('blocked');
  expect(verdict(link, 'export')).toBe('blocked');
});

test.each([
  ['https://ehr.example/api/R4-other/x', 'no token', 'token'],
  ['https://ehr.example/api/BulkRequest/1', 'no token', 'token'],
  ['https://files.example/x?signature=1', 'no token', 'no token'],
])('%s is no page; as an attachment it gets %s, in an export %s', (link, attachment, bulk) => {
  expect(verdict(link, 'api')).toBe('blocked');
  expect(verdict(link, 'attachment')).toBe(`${attachment} ${link}`);
  expect(verdict(link, 'export')).toBe(`${bulk} ${link}`);
});

test('whatever the link, the token goes only under the base', async () => {
  const pieces = ['https:', '//', '/', '\\', '..', '%2e', '@', ':443', '?', '#', '\t', 'Binary'];
  const piece = fc.constantFrom(...pieces, 'ehr.example', 'files.example', '/api/R4', BASE);
  const isSafe = (parts) =>
    /^(blocked|no token https:\/\/(ehr|files)\.example\/|token https:\/\/ehr\.example\/api\/R4($|[/?#]))/.test(
      verdict(parts.join(''), 'attachment'),
    );
  await fc.assert(fc.property(fc.array(piece, { maxLength: 8 }), isSafe), seeded(1, 3000));
});

test('an id is one segment of the path, or is refused', () => {
  expect(pathSegment('a/b?c#d')).toBe('a%2Fb%3Fc%23d');
  for (const id of ['', '.', '..', '\ud800']) expect(() => pathSegment(id)).toThrow('The id');
});
