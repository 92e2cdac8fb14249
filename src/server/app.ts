import express, { type Express } from 'express';
import { assetRouter } from './api/pages.ts';
import { apiRouter } from './api/router.ts';
import { keySetRouter } from './auth/key-set-route.ts';
import { loopbackOnly } from './auth/loopback-only.ts';
import { healthRouter } from './health.ts';
import { hooksRouter } from './hooks/router.ts';
import { HttpError, sendErrors } from './http-error.ts';
import { adoptMessageClasses, type MessageClasses } from './messages.ts';
import { registryApp } from './registry/index.ts';
import type { Service } from './service.ts';
import { smartApp } from './smart/index.ts';

export async function createApp(service: Service, messages: MessageClasses): Promise<Express> {
  const { gleaner } = service;
  const app = express().disable('x-powered-by').disable('etag');
  adoptMessageClasses(app, messages);
  app.use((_request, response, next) => {
    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    next();
  });
  if (!service.requiresAuth) app.use(loopbackOnly(service.publicUrl));

  app.use('/cds-services', hooksRouter(service));
  app.use(healthRouter(gleaner));
  app.use(await keySetRouter(gleaner.settings));
  app.use(assetRouter());
  const smart = await smartApp(service);
  const registry = registryApp(service);
  app.use(smart.pages, registry.pages);
  app.use(apiRouter([...smart.apis, ...registry.apis], service.publicUrl));

  app.use(() => {
    throw new HttpError(404, 'Nothing is served here. The services are listed at /cds-services.');
  });
  return app.use(sendErrors(gleaner.log));
}
