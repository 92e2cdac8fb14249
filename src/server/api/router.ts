import express from 'express';
import type { RequestHandler, Router } from 'express';
import { HttpError, parseInput } from '../http-error.ts';
import { openApiDocument } from './openapi.ts';
import type { Api, Route } from './route.ts';

const readJson = express.json({ limit: '1mb' });

/** Serves the APIs, and the document that describes them at /openapi.json. */
export function apiRouter(apis: readonly Api[], publicUrl?: string): Router {
  const router = express.Router();
  router.get('/openapi.json', (_request, response) => {
    response.json(openApiDocument(apis, publicUrl));
  });
  for (const api of apis) {
    const authenticate: RequestHandler = async (request, response, next) => {
      response.locals.caller = await api.authenticate(request);
      next();
    };
    for (const route of api.routes) {
      const readers = route.body ? [readJson] : [];
      router[route.method](api.base + route.path, authenticate, ...readers, answer(route));
    }
  }
  return router;
}

function answer(route: Route<unknown>): RequestHandler {
  return async (request, response) => {
    if (route.body && !request.is('json')) {
      throw new HttpError(415, 'Send the body as application/json.');
    }
    const result = await route.handle({
      caller: response.locals.caller,
      params: route.params && parseInput(route.params, request.params),
      query: route.query && parseInput(route.query, request.query),
      body: route.body && parseInput(route.body, request.body),
      request,
      response,
    });
    if (route.response) response.json(route.response.parse(result));
    else if (!route.download) response.status(204).end();
  };
}
