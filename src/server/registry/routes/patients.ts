import { z } from 'zod';
import { localDay } from '../../../clinical/calendar.ts';
import type { PatientRecord } from '../../../clinical/record.ts';
import { enterHistory, type Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { plainText } from '../../../pipeline/registry/filters.ts';
import { refreshPatients } from '../../../pipeline/summaries/index.ts';
import { openRecord } from '../../../pipeline/summaries/summarise.ts';
import { loadRecord } from '../../../store/records.ts';
import { entryBody, refuseCorrection } from '../../api/findings.ts';
import type { Route } from '../../api/route.ts';
import { HttpError } from '../../http-error.ts';
import { patientView } from '../../smart/patient-schema.ts';
import { toPatientView } from '../../smart/patient-view.ts';
import { route } from './lists.ts';

const params = z.object({ id: plainText(256) });

export function patientRoutes(gleaner: Gleaner): Route<Author>[] {
  const { db, audit, guideline } = gleaner;

  /** A restricted chart is answered like one that does not exist. */
  async function open(id: string): Promise<PatientRecord> {
    const record = await loadRecord(db, id);
    const standing = record.revision > 0 && openRecord(record);
    if (!standing) throw new HttpError(404, 'The registry has no such patient.');
    return standing;
  }

  return [
    route(
      {
        method: 'get',
        path: '/patients/:id',
        summary: 'The evidence behind one patient’s rows, as last read from the chart',
        params,
        response: patientView,
      },
      async ({ caller: { actor }, params: { id } }) => {
        const standing = await open(id);
        await audit({ actor, action: 'registry.view-patient', patientId: id });
        const stored = { standing, isPartial: false, unchecked: [], failed: [], warnings: [] };
        return toPatientView(stored, guideline, localDay());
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
      async ({ caller, params: { id }, body }) => {
        await enterHistory(gleaner, await open(id), body, caller).catch(refuseCorrection);
        await refreshPatients(gleaner, [id]);
      },
    ),
  ];
}
