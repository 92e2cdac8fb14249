import { z } from 'zod';
import { localDay } from '../../clinical/calendar.ts';
import { quoteFindings } from '../../clinical/quotes.ts';
import { DOCUMENT_KINDS } from '../../extract/findings.ts';
import { extractFindings } from '../../extract/index.ts';
import { toFindingViews } from '../../server/api/finding-view.ts';
import { assetRouter, servePage } from '../../server/api/pages.ts';
import { routesFor, type Api } from '../../server/api/route.ts';
import { apiRouter } from '../../server/api/router.ts';
import { loopbackOnly } from '../../server/auth/loopback-only.ts';
import { HttpError, sendErrors } from '../../server/http-error.ts';
import {
  listObservations,
  observationsView,
  writeBackState,
} from '../../server/smart/observations.ts';
import type { RunningServer } from '../../server/start.ts';
import type { Hospital } from '../hospital/index.ts';
import { readFixtureCharts } from '../patients/index.ts';
import { CdsClient } from './cds-client.ts';
import { cardsView, findingsView, outcomeBody, setupView } from './schemas.ts';

const MAX_PASTED_LENGTH = 200_000;
const FIRST_SHOWN = [
  'demo-due-current',
  'demo-due-former',
  'demo-history-needed',
  'demo-prostatectomy',
  'demo-needs-review',
];
const route = routesFor<undefined>();
const params = z.object({ id: z.string() });

/** Puts the stand-in EHR's page on the hospital, and registers Gleaner's app with it. */
export function mountEhr(hospital: Hospital, server: RunningServer): void {
  const { settings, log } = server.gleaner;
  if (settings.smartClientId) {
    hospital.registerClient({
      clientId: settings.smartClientId,
      redirectUris: [`${server.publicUrl}/app/`],
    });
  }
  const peers = [hospital.url, new URL(server.publicUrl).origin];
  hospital.app
    .use(loopbackOnly(hospital.url))
    .get('/', (_request, response) => response.redirect('/ehr/'))
    .get('/ehr', servePage('ehr', { peers }))
    .use(assetRouter())
    .use(apiRouter([ehrApi(hospital, server)]))
    .use(sendErrors(log));
}

function ehrApi(hospital: Hospital, server: RunningServer): Api<undefined> {
  const { gleaner } = server;
  const client = new CdsClient(hospital, server.url);
  const patients = readFixtureCharts().sort((a, b) => placeOf(a) - placeOf(b));
  return {
    name: 'Stand-in EHR',
    base: '/ehr/api',
    authenticate({ params: { id } }) {
      const isKnown = id === undefined || patients.some((patient) => patient.id === id);
      if (!isKnown) throw new HttpError(404, 'There is no such sample patient.');
      return undefined;
    },
    routes: [
      route(
        { method: 'get', path: '/setup', summary: 'The sample patients', response: setupView },
        () => ({
          patients,
          registryUrl: `${server.publicUrl}/registry/`,
        }),
      ),
      route(
        {
          method: 'post',
          path: '/patients/:id/views',
          summary: 'Open a chart, and call its hooks',
          params,
          response: cardsView,
        },
        ({ params: { id } }) => client.viewPatient(id),
      ),
      route(
        {
          method: 'get',
          path: '/patients/:id/observations',
          summary: 'A chart’s Observations',
          params,
          response: observationsView,
        },
        async ({ params: { id } }) => ({
          writeBack: await writeBackState(gleaner, id),
          observations: gleaner.fhir ? await listObservations(gleaner.fhir, id) : [],
        }),
      ),
      route(
        {
          method: 'post',
          path: '/outcomes',
          summary: 'Accept or override a card',
          body: outcomeBody,
        },
        ({ body }) => client.answerCard(body),
      ),
      route(
        {
          method: 'post',
          path: '/patients/:id/launches',
          summary: 'Launch the SMART app',
          params,
          response: z.object({ url: z.string() }),
        },
        ({ params: { id } }) => {
          const query = { iss: hospital.fhirUrl, launch: hospital.createLaunch({ patientId: id }) };
          return { url: `${server.publicUrl}/app/launch?${new URLSearchParams(query).toString()}` };
        },
      ),
      route(
        {
          method: 'post',
          path: '/findings',
          summary: 'Read a pasted text, as of today',
          body: z.object({
            text: z.string().max(MAX_PASTED_LENGTH),
            kind: z.enum(DOCUMENT_KINDS).optional(),
          }),
          response: findingsView,
        },
        ({ body }) => {
          const findings = extractFindings({ ...body, date: localDay() }, gleaner.models);
          return { text: body.text, findings: toFindingViews(quoteFindings(findings, body.text)) };
        },
      ),
    ],
  };
}

function placeOf({ id }: { readonly id: string }): number {
  return FIRST_SHOWN.includes(id) ? FIRST_SHOWN.indexOf(id) : FIRST_SHOWN.length;
}
