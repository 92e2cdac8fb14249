import { Router, type Request } from 'express';
import { z } from 'zod';
import type { Author } from '../../pipeline/corrections.ts';
import { servePage } from '../api/pages.ts';
import { routesFor, type Answer, type Api } from '../api/route.ts';
import { HttpError } from '../http-error.ts';
import type { Service } from '../service.ts';
import { connectProvider } from './access/provider.ts';
import { sameOriginOnly } from './access/same-origin.ts';
import { SESSION_COOKIE, Sessions } from './access/sessions.ts';
import { signInRouter } from './access/sign-in.ts';
import { deathsRoute } from './routes/deaths.ts';
import { exportRoutes } from './routes/exports.ts';
import { operationsRoute } from './routes/operations.ts';
import { patientRoutes } from './routes/patients.ts';
import { qualityRoutes } from './routes/quality.ts';
import { reviewRoutes } from './routes/reviews.ts';
import { uploadRoutes } from './routes/uploads.ts';
import { worklistRoute } from './routes/worklist.ts';

const BASE = '/registry/api';
const LOCAL_USER: Author = { name: 'Local user', actor: 'unnamed user via --no-auth' };
const OFF =
  'The registry is off. Set GLEANER_REGISTRY_ISSUER and GLEANER_REGISTRY_CLIENT_ID to turn it on.';

const sessionView = z.object({
  user: z.string().optional().describe('Absent when nobody is signed in.'),
  signInUrl: z.string().optional().describe('Absent under --no-auth without a provider.'),
  banner: z.string().optional(),
});

export type SessionView = Answer<typeof sessionView>;

/** The registry's pages, which must be mounted ahead of its APIs. */
export function registryApp(service: Service): { pages: Router; apis: Api[] } {
  const { gleaner, publicUrl, requiresAuth } = service;
  const provider = connectProvider(gleaner.settings, `${publicUrl}/registry/callback`);
  const pages = Router();
  if (!provider && requiresAuth) {
    pages.use('/registry', () => {
      throw new HttpError(404, OFF);
    });
    return { pages, apis: [] };
  }

  const sessions = new Sessions(service);
  const userOf = async (request: Request): Promise<Author | undefined> =>
    provider ? sessions.userOf(request) : LOCAL_USER;
  pages.get('/registry', servePage('registry'));
  pages.use(BASE, sameOriginOnly(publicUrl));
  if (provider) pages.use('/registry', signInRouter(service, provider, sessions));

  const route = routesFor<Author | undefined>();
  const sessionApi: Api<Author | undefined> = {
    name: 'Registry sign-in',
    base: BASE,
    authenticate: userOf,
    routes: [
      route(
        { method: 'get', path: '/session', summary: 'Who is signed in', response: sessionView },
        ({ caller }) => ({
          user: caller?.name,
          banner: gleaner.settings.banner,
          signInUrl: provider && `${publicUrl}/registry/sign-in`,
        }),
      ),
      route({ method: 'post', path: '/sign-out', summary: 'End the session' }, async (call) => {
        await sessions.end(call.request, call.response);
        const actor = call.caller?.actor;
        if (actor) await gleaner.audit({ actor, action: 'registry.sign-out' });
      }),
    ],
  };

  const listsApi: Api<Author> = {
    name: 'Registry',
    base: BASE,
    security: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
    async authenticate(request) {
      const user = await userOf(request);
      if (!user) throw new HttpError(401, 'Sign in to use the registry.');
      return user;
    },
    routes: [
      worklistRoute(gleaner),
      ...patientRoutes(gleaner),
      ...reviewRoutes(gleaner),
      ...qualityRoutes(gleaner),
      deathsRoute(gleaner),
      ...uploadRoutes(gleaner),
      operationsRoute(gleaner),
      ...exportRoutes(gleaner),
    ],
  };
  return { pages, apis: [sessionApi, listsApi] };
}
