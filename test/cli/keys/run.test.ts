import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, jest, test } from '@jest/globals';
import express from 'express';
import { once } from 'node:events';
import { runKeys } from '../../../src/cli/keys/run.ts';
import { keySetRouter } from '../../../src/server/auth/key-set-route.ts';
import { afterThisTest } from '../../support/scripted-server.ts';

const folder = mkdtempSync(join(tmpdir(), 'gleaner-keys-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void jest.restoreAllMocks());

async function printedBy(file, options) {
  jest.spyOn(console, 'error').mockImplementation(() => undefined);
  const print = jest.spyOn(console, 'log').mockImplementation(() => undefined);
  await runKeys(file, { algorithm: 'ES384', ...options });
  return JSON.parse(print.mock.lastCall[0]);
}

test.each(['RS384', 'ES384'])(
  'a new %s key is private, and its set is served',
  async (algorithm) => {
    const privateKeyFile = join(folder, `${algorithm}.pem`);
    const printed = await printedBy(privateKeyFile, { algorithm });
    expect(statSync(privateKeyFile).mode & 0o777).toBe(0o600);
    expect(printed.keys).toMatchObject([{ alg: algorithm }]);
    expect(printed.keys[0]).not.toHaveProperty('d');

    const app = express().use(await keySetRouter({ privateKeyFile }));
    const server = app.listen(0, '127.0.0.1');
    afterThisTest(() => server.close().closeAllConnections());
    await once(server, 'listening');
    const response = await fetch(`http://127.0.0.1:${server.address().port}/.well-known/jwks.json`);
    expect(await response.json()).toEqual(printed);
  },
);

test('a key is never overwritten, and can be shown again', async () => {
  const file = join(folder, 'kept.pem');
  const printed = await printedBy(file, {});
  const pem = readFileSync(file, 'utf8');
  await expect(printedBy(file, {})).rejects.toThrow('exists');
  expect(await printedBy(file, { show: true })).toEqual(printed);
  expect(readFileSync(file, 'utf8')).toBe(pem);
});
