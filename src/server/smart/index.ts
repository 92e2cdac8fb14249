import { Router } from 'express';
import { z } from 'zod';
import { servePage } from '../api/pages.ts';
import { routesFor, type Answer, type Api } from '../api/route.ts';
import { createSeal } from '../auth/seal.ts';
import { HttpError } from '../http-error.ts';
import type { Service } from '../service.ts';
import { refuseFhirFailure } from './chart-access.ts';
import { createLaunches } from './launch.ts';
import { patientRoutes } from './patient-routes.ts';
import type { Session } from './session.ts';

const BASE = '/app/api';
const opaque = z.string().min(1).max(16_000);

const launchView = z.object({
  authorizeUrl: z.string(),
  state: z.string(),
  ticket: z.string().describe('To keep in this browser until the EHR sends it back.'),
});

const sessionView = z.object({
  token: z.string().describe('The bearer token for this patient’s routes.'),
  patientId: z.string(),
  user: z.string(),
  banner: z.string().optional(),
});

export type LaunchView = Answer<typeof launchView>;
export type SessionView = Answer<typeof sessionView>;

/** The SMART app's page and APIs. There are none without a client id. */
export async function smartApp(service: Service): Promise<{ pages: Router; apis: Api[] }> {
  const { settings, db, fhir, audit } = service.gleaner;
  const pages = Router();
  if (!settings.smartClientId || !fhir) return { pages, apis: [] };
  const launches = await createLaunches(service, fhir, settings.smartClientId);
  const sessions = await createSeal<Session>(db, 'smart-session');
  const route = routesFor<undefined>();

  const launchApi: Api<undefined> = {
    name: 'SMART launch',
    base: BASE,
    authenticate: () => undefined,
    routes: [
      route(
        {
          method: 'post',
          path: '/launches',
          summary: 'Begin an EHR launch',
          body: z.object({ iss: opaque, launch: opaque }),
          response: launchView,
        },
        ({ body }) => launches.begin(body.iss, body.launch).catch(refuseFhirFailure),
      ),
      route(
        {
          method: 'post',
          path: '/sessions',
          summary: 'Finish an EHR launch',
          body: z.object({ ticket: opaque, state: opaque, code: opaque }),
          response: sessionView,
        },
        async ({ body: { ticket, state, code } }) => {
          const session = await launches.finish(ticket, state, code).catch(refuseFhirFailure);
          const { actor, name, patientId, token } = session;
          await audit({ actor, action: 'launch', patientId });
          const sealed = await sessions.close(session, token.expiresAt);
          return { token: sealed, patientId, user: name, banner: settings.banner };
        },
      ),
    ],
  };

  const patientApi: Api<Session> = {
    name: 'SMART app',
    base: BASE,
    security: { type: 'http', scheme: 'bearer', description: `From POST ${BASE}/sessions.` },
    async authenticate({ headers, params }) {
      const session = await sessions.open(headers.authorization?.replace(/^Bearer /i, '') ?? '');
      if (!session)
        throw new HttpError(401, 'The session has ended. Open Gleaner from the chart again.');
      if (params.id === session.patientId) return session;
      await audit({
        actor: session.actor,
        action: 'refused',
        patientId: session.patientId,
        detail: 'asked for another patient',
      });
      throw new HttpError(403, 'This launch is for another patient.');
    },
    routes: patientRoutes(service.gleaner, fhir),
  };

  pages.get(/^\/app(?:\/|\/launch)?$/, servePage('smart', { isFramed: true }));
  return { pages, apis: [launchApi, patientApi] };
}
