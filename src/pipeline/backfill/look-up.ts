import type { FhirResource } from 'fhir/r4.js';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import { splitReference } from '../../fhir/references.ts';
import { inBatches } from '../../store/batches.ts';
import { takeDeletions } from './deletions.ts';
import { mapInOrder } from './flow.ts';
import { takeResources } from './intake.ts';
import { isOutage, type Run } from './run.ts';

/** The name under which the gaps of look-ups are kept. */
export const LOOK_UPS = 'look-ups';

/** Keeps the URL under 4 KB with Epic's long ids. */
const IDS_A_SEARCH = 40;

/** Takes these resources in as they now stand, or as deleted. */
export async function lookUp(run: Run, references: readonly string[]): Promise<void> {
  const parts = references.map(splitReference);
  for (const type of new Set(parts.map(([each]) => each))) {
    const allIds = parts.flatMap(([each, id]) => (each === type ? id : []));
    for (const ids of inBatches(allIds, IDS_A_SEARCH)) {
      const found = await searchByIds(run, type, ids);
      const missing = ids.filter((id) => !found.some((resource) => resource.id === id));
      const deleted: string[] = [];
      const reads = mapInOrder(missing, run.requestsAtOnce, (id) => readOne(run, type, id));
      for await (const { reference, resource, isDeleted } of reads) {
        if (resource) found.push(resource);
        if (isDeleted) deleted.push(reference);
      }
      await takeResources(run, found, LOOK_UPS);
      await takeDeletions(run, deleted);
    }
  }
}

/** One page only, since a server that ignores `_id` answers with everything. */
async function searchByIds(
  run: Run,
  type: string,
  ids: readonly string[],
): Promise<FhirResource[]> {
  if (ids.length === 1) return [];
  try {
    for await (const page of run.server.search(
      `${type}?_id=${ids.join(',')}&_count=${ids.length}`,
    )) {
      return page.resources.filter(
        ({ resourceType, id = '' }) => resourceType === type && ids.includes(id),
      );
    }
  } catch (error) {
    if (!(error instanceof FhirError)) throw error;
  }
  return [];
}

interface LookedUp {
  readonly reference: string;
  readonly resource?: FhirResource;
  readonly isDeleted?: boolean;
}

async function readOne(run: Run, type: string, id: string): Promise<LookedUp> {
  const reference = `${type}/${id}`;
  try {
    return { reference, resource: await run.server.read(type, id) };
  } catch (error) {
    // A merged or hidden patient can answer 404, and a whole chart hangs on it.
    if (failedAs(error, 'not-found')) return { reference, isDeleted: type !== 'Patient' };
    if (failedAs(error, 'gone')) return { reference, isDeleted: true };
    if (!(error instanceof FhirError) || isOutage(error)) throw error;
    run.reportGap(LOOK_UPS, reference, error.message);
    return { reference };
  }
}
