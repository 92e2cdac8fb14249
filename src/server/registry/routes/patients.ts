import { z } from 'zod';
import { localDay } from '../../../clinical/calendar.ts';
import { enterHistory, withdrawHistory, type Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { plainText } from '../../../pipeline/registry/filters.ts';
import { refreshPatients } from '../../../pipeline/summaries/index.ts';
import { openRecord } from '../../../pipeline/summaries/summarise.ts';
import type { Visit } from '../../../pipeline/visit/index.ts';
import { loadRecord } from '../../../store/records.ts';
import { refuseCorrection } from '../../api/refuse-correction.ts';
import { ENTER_HISTORY, WITHDRAW_HISTORY } from '../../api/history.ts';
import type { Route } from '../../api/route.ts';
import { HttpError } from '../../http-error.ts';
import { patientView } from '../../api/patient-schema.ts';
import { toPatientView } from '../../api/patient-view.ts';
import { route } from './lists.ts';

const params = z.object({ id: plainText(256) });
const UNLISTED = 'a whole list of the chart’s diagnoses, CTs, orders and encounters';

export function patientRoutes(gleaner: Gleaner): Route<Author>[] {
  const { db, audit, guideline } = gleaner;

  /** A restricted chart is answered like one that does not exist. */
  async function open(id: string): Promise<Visit> {
    const record = await loadRecord(db, id);
    const standing = record.revision > 0 && openRecord(record);
    if (!standing) throw new HttpError(404, 'The registry has no such patient.');
    const unchecked = record.isUnchecked ? [UNLISTED] : [];
    return { standing, unchecked, isPartial: false, failed: [] };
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
        const stored = await open(id);
        await audit({ actor, action: 'registry.view-patient', patientId: id });
        return toPatientView(stored, guideline, localDay());
      },
    ),
    route({ ...ENTER_HISTORY, params }, async ({ caller, params: { id }, body }) => {
      const { standing } = await open(id);
      await enterHistory(gleaner, standing, body, caller).catch(refuseCorrection);
      await refreshPatients(gleaner, [id]);
    }),
    route(
      { ...WITHDRAW_HISTORY, params },
      async ({ caller, params: { id }, body: { entryId } }) => {
        const { standing } = await open(id);
        await withdrawHistory(gleaner, standing, entryId, caller).catch(refuseCorrection);
        await refreshPatients(gleaner, [id]);
      },
    ),
  ];
}
