import type { Bundle, FhirResource } from 'fhir/r4.js';
import { searchOf, type ChartQuery } from '../../fhir/chart/queries.ts';
import type { FhirClient, Page } from '../../fhir/client.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';

export interface Listing {
  /** Why the list may lack something. */
  readonly failure?: FhirError;
  /** The server's own codes, such as Epic's "4119". */
  readonly warnings: readonly string[];
}

export interface ListRequest {
  readonly fhir: FhirClient;
  readonly patientId: string;
  /** As the EHR sent it: missing, `null` for no data, an OperationOutcome, or a first page. */
  readonly prefetched: unknown;
  readonly take: (resources: readonly FhirResource[]) => void;
}

/** Epic adds this to most searches: "there may be more than you can see". */
export const ROUTINE_WARNING = '4119';
/** Epic's codes for a chart that the user may not open. */
const CHART_CLOSED = ['4130', '4131'];

export async function listPatient({
  fhir,
  patientId,
  prefetched,
  take,
}: ListRequest): Promise<Listing> {
  const given = prefetched as FhirResource | null | undefined;
  try {
    const isTheirs = given?.resourceType === 'Patient' && given.id === patientId;
    take([isTheirs ? given : await fhir.read('Patient', patientId)]);
    return { warnings: [] };
  } catch (error) {
    return failed(error, []);
  }
}

/** Never rejects for the server's sake: a list that could not be had says so. */
export async function listResources(query: ChartQuery, request: ListRequest): Promise<Listing> {
  const { fhir, patientId, prefetched, take } = request;
  const warnings = new Set<string>();
  const takePage = (page: Page): void => {
    for (const warning of page.warnings) warnings.add(warning);
    take(page.resources);
  };
  try {
    if (prefetched !== null && !(await listPrefetched(request, takePage))) {
      if (query.optional && !(await isOffered(fhir, query))) return { warnings: [] };
      for await (const page of fhir.search(searchOf(query, patientId))) takePage(page);
    }
    if (CHART_CLOSED.some((code) => warnings.has(code)))
      throw new FhirError('forbidden', 'The chart is restricted.');
    return { warnings: [...warnings] };
  } catch (error) {
    // A server without the resource type has no such records to miss.
    const isAbsent =
      failedAs(error, 'not-found', 'unsupported', 'rejected') && !(await isOffered(fhir, query));
    return isAbsent ? { warnings: [] } : failed(error, [...warnings]);
  }
}

/** Gives false when the prefetch does not lead to the whole list, so that a search must. */
async function listPrefetched(
  { fhir, prefetched }: ListRequest,
  takePage: (page: Page) => void,
): Promise<boolean> {
  const bundle = prefetched as Bundle | undefined;
  if (bundle?.resourceType !== 'Bundle') return false;
  try {
    const first = fhir.toPage(bundle);
    takePage(first);
    if (!first.next) return (bundle.total ?? 0) <= first.resources.length;
    for await (const page of fhir.search(first.next)) takePage(page);
    return true;
  } catch (error) {
    if (error instanceof FhirError) return false;
    throw error;
  }
}

export async function isOffered(fhir: FhirClient, { type }: ChartQuery): Promise<boolean> {
  const capabilities = await fhir.capabilities().catch(() => undefined);
  return capabilities?.types?.has(type) ?? true;
}

function failed(error: unknown, warnings: readonly string[]): Listing {
  if (error instanceof FhirError) return { failure: error, warnings };
  throw error;
}
