import type { Observation } from 'fhir/r4.js';
import { generatePatients } from '../../src/demo/patients/index.ts';
import { isOwnObservation } from '../../src/fhir/observations/identity.ts';
import type { Store } from '../../src/store/index.ts';
import { today } from './chart.ts';
import type { PlainFhirServer } from './plain-fhir-server.ts';

/** The same invented patients at every call. Gives their ids. */
export function admitPatients(server: PlainFhirServer, count: number) {
  for (const resource of generatePatients(count, 1, today())) server.save(resource);
  return server.search('Patient').map(({ id }) => id!);
}

/** All that Gleaner wrote, retracted or not, without what differs from server to server. */
export function writtenTo(server: PlainFhirServer) {
  return server
    .search<Observation>('Observation')
    .filter(isOwnObservation)
    .map((observation) => {
      const meta = { ...observation.meta, versionId: undefined, lastUpdated: undefined };
      return JSON.stringify({ ...observation, id: undefined, meta });
    })
    .sort();
}

/** Counts copies, so a duplicate shows as extra. */
export function differences(actual: string[], expected: string[]) {
  const missing = new Set(expected);
  const extra = actual.filter((each) => !missing.delete(each));
  return { missing: [...missing], extra };
}

/** No job is left, and nothing is due but second looks at writes that were sent twice. */
export async function isAtRest({ db, jobs }: Store) {
  const hasJobs = async () => {
    const { waiting, running } = await jobs.count();
    return waiting + running > 0;
  };
  if (await hasJobs()) return false;
  const secondLooks = db
    .selectFrom('ledger')
    .select('patient_id')
    .where('unconfirmed', 'is not', null);
  const due = await db
    .selectFrom('patients')
    .select('id')
    .where('sync_due', 'is not', null)
    .where((where) =>
      where.or([where('sync_problem', 'is not', null), where('id', 'not in', secondLooks)]),
    )
    .execute();
  const sending = await secondLooks.where('state', '=', 'sending').execute();
  return due.length + sending.length === 0 && !(await hasJobs());
}
