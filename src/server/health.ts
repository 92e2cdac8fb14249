import { Router } from 'express';
import type { Gleaner } from '../pipeline/gleaner.ts';
import { endsWithin } from '../runtime/tasks.ts';
import { ping } from '../store/index.ts';
import { HttpError } from './http-error.ts';

const PING_TIMEOUT_MS = 2000;

/** Readiness leaves the FHIR server out: hooks with a full prefetch work while it is down. */
export function healthRouter({ db, metrics }: Gleaner): Router {
  return Router()
    .get('/healthz', (_request, response) => {
      response.json({ status: 'ok' });
    })
    .get('/readyz', async (_request, response) => {
      const isReady = await endsWithin(PING_TIMEOUT_MS, ping(db)).catch(() => false);
      if (!isReady) throw new HttpError(503, 'The database does not answer.');
      response.json({ status: 'ok' });
    })
    .get('/metrics', async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    });
}
