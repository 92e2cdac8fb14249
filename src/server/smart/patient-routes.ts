import { z } from 'zod';
import { localDay } from '../../clinical/calendar.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import {
  enterHistory,
  reviewFinding,
  withdrawHistory,
  type Author,
} from '../../pipeline/corrections.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { fetchSourceText, textSeen } from '../../pipeline/source-text.ts';
import { findingAddress, sourceView, verdictBody } from '../api/finding-schema.ts';
import { toSourceView } from '../api/finding-view.ts';
import { refuseCorrection } from '../api/refuse-correction.ts';
import { ENTER_HISTORY, WITHDRAW_HISTORY } from '../api/history.ts';
import { routesFor, type Route } from '../api/route.ts';
import { createChartAccess, openDocument, refuseFhirFailure } from './chart-access.ts';
import { listObservations, observationsView, writeBackState } from './observations.ts';
import { toPatientView } from '../api/patient-view.ts';
import { patientView } from '../api/patient-schema.ts';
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
        const [record, document] = await openDocument(db, fhir, caller, reference);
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
        // Reading the chart first finds a document that has changed since it was shown.
        await openChart(caller);
        const [record, document] = await openDocument(db, fhir, caller, body.reference);
        const source = body.words && (await fetchSourceText(gleaner, asUser(caller), document));
        const verdict = { ...body, text: source && textSeen(source, body.textHash) };
        await reviewFinding(gleaner, record, verdict, authorOf(caller)).catch(refuseCorrection);
      },
    ),
    route({ ...ENTER_HISTORY, params }, async ({ caller, body }) => {
      const { standing } = await openChart(caller);
      await enterHistory(gleaner, standing, body, authorOf(caller)).catch(refuseCorrection);
    }),
    route({ ...WITHDRAW_HISTORY, params }, async ({ caller, body: { entryId } }) => {
      const { standing } = await openChart(caller);
      await withdrawHistory(gleaner, standing, entryId, authorOf(caller)).catch(refuseCorrection);
    }),
  ];
}
