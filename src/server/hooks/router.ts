import { promisify } from 'node:util';
import cors from 'cors';
import express, { Router, type Request, type Response } from 'express';
import { createTokenIdClaims } from '../../store/token-ids.ts';
import { hookAuthentication } from '../auth/hook-jwt.ts';
import type { Card } from '../cards/card.ts';
import { HttpError } from '../http-error.ts';
import type { Service } from '../service.ts';
import { createHookAnswers } from './answer.ts';
import { receiveFeedback } from './feedback.ts';
import { loadServices, type HookService } from './services.ts';

/** A prefetch can carry a hundred notes and a hundred reports, each with its attachment. */
const MAX_BODY = '50mb';
const JSON_TYPES = ['application/json', 'application/fhir+json'];
const parseJson = promisify(express.json({ type: JSON_TYPES, limit: MAX_BODY }));

export function hooksRouter(server: Service): Router {
  const { gleaner } = server;
  const { settings, log, db, metrics, fhir } = gleaner;
  if (!fhir) throw new Error('Hooks need a FHIR server.');
  const services = loadServices();
  const answerHook = createHookAnswers(server, fhir);

  function serviceOf(id: string): HookService {
    const service = services.get(id);
    if (service) return service;
    const known = [...services.keys()].join(', ');
    throw new HttpError(404, `There is no such service. The services are ${known}.`);
  }

  const router = Router();
  if (settings.corsOrigins.length > 0) router.use(cors({ origin: settings.corsOrigins }));
  if (server.requiresAuth) {
    router.use(hookAuthentication({ settings, log, claimTokenId: createTokenIdClaims(db) }));
  }
  return router
    .post('/:id', async (request, response) => {
      const startedAt = performance.now();
      const service = serviceOf(request.params.id);
      response.on('close', () => {
        const labels = { service: service.definition.id, status: response.statusCode };
        metrics.hookSeconds.observe(labels, (performance.now() - startedAt) / 1000);
      });
      const call = await readCall(request, response);
      sendCards(response, await answerHook({ ...call, service, startedAt }));
    })
    .post('/:id/feedback', async (request, response) => {
      const service = serviceOf(request.params.id);
      await receiveFeedback(gleaner, { ...(await readCall(request, response)), service });
      response.json({});
    })
    .get('/', (_request, response) => {
      response.json({ services: [...services.values()].map(({ definition }) => definition) });
    })
    .all(['/:id', '/:id/feedback'], (request, response) => {
      serviceOf(String(request.params.id));
      response.set('Allow', 'POST');
      throw new HttpError(405, 'A service is called with POST.');
    });
}

/** `response.json` would look up, parse and rewrite the media type for each answer. */
function sendCards(response: Response, cards: readonly Card[]): void {
  response.setHeader('Content-Type', 'application/json; charset=utf-8');
  response.end(Buffer.from(JSON.stringify({ cards })));
}

async function readCall(
  request: Request,
  response: Response,
): Promise<{ body: unknown; issuer?: string }> {
  await parseJson(request, response);
  if (request.body === undefined) {
    throw new HttpError(415, 'Send a JSON body, with the Content-Type application/json.');
  }
  return { body: request.body as unknown, issuer: response.locals.issuer as string | undefined };
}
