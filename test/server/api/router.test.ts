import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import express from 'express';
import { z } from 'zod';
import { FhirError } from '../../../src/fhir/errors.ts';
import { createLogger } from '../../../src/runtime/log.ts';
import { servePage } from '../../../src/server/api/pages.ts';
import { routesFor } from '../../../src/server/api/route.ts';
import { apiRouter } from '../../../src/server/api/router.ts';
import { HttpError, sendErrors } from '../../../src/server/http-error.ts';

const api = {
  name: 'Sums',
  base: '/api',
  security: { type: 'http', scheme: 'bearer' },
  authenticate({ headers }) {
    if (!headers.authorization) throw new HttpError(401, 'Sign in.');
    return headers.authorization;
  },
  routes: [
    routesFor<string>()(
      {
        method: 'post',
        path: '/sums/:first',
        summary: 'Add',
        params: z.object({ first: z.coerce.number() }),
        query: z.object({ times: z.coerce.number().default(1) }),
        body: z.object({ second: z.number() }),
        response: z.object({ sum: z.number(), by: z.string() }),
      },
      ({ caller, params, query, body }) => ({
        sum: (params.first + body.second) * query.times,
        by: caller,
        secret: true,
      }),
    ),
  ],
};

const logged: string[] = [];
const app = express()
  .get('/refused', () => Promise.reject(new FhirError('unauthorized', 'No token was had.', 401)))
  .get('/app', servePage('smart'))
  .use(apiRouter([api]))
  .use(sendErrors(createLogger('error', { write: (line) => logged.push(line) })));
let server;
let url: string;
beforeAll(async () => {
  await once((server = app.listen(0, '127.0.0.1')), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => void server.close());

const JSON_FROM_ME = { authorization: 'me', 'content-type': 'application/json' };

test.each([
  ['{"second":3}', JSON_FROM_ME, 200, { sum: 10, by: 'me' }],
  ['{}', JSON_FROM_ME, 400, { error: 'second is missing.' }],
  ['{', JSON_FROM_ME, 400, { error: 'The body is not valid JSON.' }],
  ['{', { ...JSON_FROM_ME, authorization: '' }, 401, { error: 'Sign in.' }],
  ['{"second":3}', { authorization: 'me' }, 415, { error: 'Send the body as application/json.' }],
])('answers %s sent with %j', async (body, headers, status, answer) => {
  const reply = await fetch(`${url}/api/sums/2?times=2`, { method: 'POST', headers, body });
  expect([reply.status, await reply.json()]).toEqual([status, answer]);
});

test("logs the FHIR server's refusal, and does not blame the caller for it", async () => {
  expect((await fetch(`${url}/refused`)).status).toBe(500);
  expect(logged).toEqual([expect.stringContaining('No token was had.')]);
});

test('documents a route from its schemas', async () => {
  const { paths, components } = await (await fetch(`${url}/openapi.json`)).json();
  const requiring = (...required: string[]) => ({
    content: { 'application/json': { schema: { required } } },
  });
  expect(components.securitySchemes).toEqual({ Sums: api.security });
  expect(paths['/api/sums/{first}'].post).toMatchObject({
    security: [{ Sums: [] }],
    parameters: [
      { name: 'first', in: 'path', required: true },
      { name: 'times', in: 'query', required: false },
    ],
    requestBody: requiring('second'),
    responses: { 200: requiring('sum', 'by') },
  });
});

test('serves a page one folder deep, under a policy that admits no other host', async () => {
  const reply = await fetch(`${url}/app?a=1`);
  const policy = reply.headers.get('content-security-policy');
  expect([reply.status, reply.url]).toEqual([200, `${url}/app/?a=1`]);
  expect(policy).toMatch(/^default-src 'none'.*frame-ancestors 'none'$/);
  expect(policy).not.toMatch(/unsafe|http|\*/);
});
