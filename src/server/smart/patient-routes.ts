import { z } from 'zod';
import { localDay } from '../../clinical/calendar.ts';
import type { ChartDocument, PatientRecord } from '../../clinical/record.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { enterHistory, reviewFinding, type Author } from '../../pipeline/corrections.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { fetchSourceText } from '../../pipeline/source-text.ts';
import { loadRecord } from '../../store/records.ts';
import {
  entryBody,
  findingAddress,
  refuseCorrection,
  sourceView,
  toSourceView,
  verdictBody,
} from '../api/findings.ts';
import { routesFor, type Route } from '../api/route.ts';
import { HttpError } from '../http-error.ts';
import { createChartAccess, refuseFhirFailure } from './chart-access.ts';
import { listObservations, observationsView, writeBackState } from './observations.ts';
import { toPatientView } from './patient-view.ts';
import { patientView } from './patient-schema.ts';
import type { Session } from './session.ts';

const route = routesFor<Session>();
const params = z.object({ id: z.string().describe('The launched patient, and no other.') });

export function patientRoutes(gleaner: Gleaner, fhir: FhirConnection): Route<Session>[] {
  const { db, guideline } = gleaner;
  const openChart = createChartAccess(gleaner, fhir);
  const asUser = ({ token }: Session): FhirConnection => fhir.withToken(token.value);
  const audit = ({ actor, patientId }: Session, action: string, detail?: string): Promise<void> =>
    gleaner.audit({ actor, action, patientId, detail });

  function authorOf(session: Session): Author {
    const { name, actor, token } = session;
    return { name, actor, access: { fhir: asUser(session), expiresAt: token.expiresAt } };
  }

  /** A document that the user may not see is answered like one that does not exist. */
  async function openDocument(
    session: Session,
    reference: string,
  ): Promise<[PatientRecord, ChartDocument]> {
    const isAsked = (document: ChartDocument): boolean => document.reference === reference;
    const { standing } = await openChart(session);
    const record = await loadRecord(db, session.patientId);
    const document = record.documents.find(isAsked);
    if (document && standing.documents.some(isAsked)) return [record, document];
    throw new HttpError(404, 'This chart has no such document, or it is still being read.');
  }

  return [
    route(
      {
        method: 'get',
        path: '/patients/:id',
        summary: 'The screening decision, smoking history and prostate results',
        params,
        response: patientView,
      },
      async ({ caller }) => {
        const visit = await openChart(caller);
        await audit(caller, 'view-patient');
        return toPatientView(visit, guideline, localDay());
      },
    ),
    route(
      {
        method: 'get',
        path: '/patients/:id/observations',
        summary: 'The chart’s smoking and prostate Observations, read with the user’s token',
        params,
        response: observationsView,
      },
      async ({ caller }) => {
        // Asked first, so that "done" is never said of a list from before the writing.
        const writeBack = await writeBackState(gleaner, caller.patientId);
        const observations = await listObservations(asUser(caller), caller.patientId).catch(
          refuseFhirFailure,
        );
        await audit(caller, 'view-observations');
        return { writeBack, observations };
      },
    ),
    route(
      {
        method: 'get',
        path: '/patients/:id/source',
        summary: 'A document’s text, and the evidence for one of its findings',
        params,
        query: findingAddress.partial({ key: true }),
        response: sourceView,
      },
      async ({ caller, query: { reference, key } }) => {
        const [record, document] = await openDocument(caller, reference);
        const source = await fetchSourceText(gleaner, asUser(caller), document);
        await audit(caller, 'view-source', reference);
        return toSourceView(record, source, key);
      },
    ),
    route(
      {
        method: 'post',
        path: '/patients/:id/reviews',
        summary: 'Confirm, correct or reject a finding',
        params,
        body: verdictBody,
      },
      async ({ caller, body }) => {
        const [record] = await openDocument(caller, body.reference);
        await reviewFinding(gleaner, record, body, authorOf(caller)).catch(refuseCorrection);
      },
    ),
    route(
      {
        method: 'post',
        path: '/patients/:id/smoking-history',
        summary: 'Enter a smoking history',
        params,
        body: entryBody,
      },
      async ({ caller, body }) => {
        const { standing } = await openChart(caller);
        await enterHistory(gleaner, standing, body, authorOf(caller)).catch(refuseCorrection);
      },
    ),
  ];
}
