import type { Attachment, FhirResource } from 'fhir/r4.js';
import { BACKFILL_QUERIES, searchOf, type ChartQuery } from '../../fhir/chart/queries.ts';
import type { FhirClient, Page } from '../../fhir/client.ts';
import { failedAs } from '../../fhir/errors.ts';
import { patientIdOf } from '../../fhir/references.ts';
import { explain, fix, note, ok, type Result } from './result.ts';

const NAME_A_PATIENT = 'Add --patient with the FHIR id of a test patient who has notes.';
const PAGES_TRIED = 2;
const ATTACHMENTS_TRIED = 5;

/** Reads one patient's chart as a hook would. */
export async function* checkChart(fhir: FhirClient, named?: string): AsyncGenerator<Result> {
  let patientId: string | undefined;
  try {
    patientId = named ?? (await anyPatientId(fhir));
    if (patientId !== undefined) await fhir.read('Patient', patientId);
  } catch (error) {
    const forbidden = `Ask for the scope system/Patient.read. ${named ? '' : NAME_A_PATIENT}`;
    const notFound = named ? '--patient takes a FHIR id, not an MRN.' : 'Check GLEANER_FHIR_URL.';
    const advice = { forbidden, 'not-found': notFound, rejected: NAME_A_PATIENT };
    yield fix('Patient', explain(error, advice).trim());
    return;
  }
  if (patientId === undefined) {
    yield note('Patient', `The server lists none, so no search was tried. ${NAME_A_PATIENT}`);
    return;
  }
  yield ok('Patient', 'One was read.');

  const found: FhirResource[] = [];
  for (const [name, chartQuery] of Object.entries<ChartQuery>(BACKFILL_QUERIES)) {
    const subject = `Search: ${name}`;
    const { type, optional } = chartQuery;
    const query = searchOf(chartQuery, encodeURIComponent(patientId));
    try {
      const pages = await firstPages(fhir, query);
      found.push(...pages.flatMap(({ resources }) => resources));
      yield describePages(subject, pages);
    } catch (error) {
      const forbidden = `Ask for the scope system/${type}.read.`;
      const rejected = `Check that the client may search ${type} by ${parametersOf(query)}.`;
      const blocked = "Have the server use GLEANER_FHIR_URL's address in its next links.";
      const advice = { forbidden, rejected, 'not-found': rejected, blocked };
      const message = explain(error, advice);
      yield optional ? note(subject, `${message} Gleaner can do without.`) : fix(subject, message);
    }
  }
  yield await checkAttachments(fhir, found.flatMap(attachmentsOf));
}

/** A patient with a document shows more than one without. */
async function anyPatientId(fhir: FhirClient): Promise<string | undefined> {
  const documents = await firstPages(fhir, 'DocumentReference?_count=5').catch(() => []);
  for (const resource of documents.flatMap(({ resources }) => resources)) {
    const subject = resource.resourceType === 'DocumentReference' ? resource.subject : undefined;
    const id = patientIdOf(subject, fhir.baseUrl);
    if (id) return id;
  }
  const patients = await firstPages(fhir, 'Patient?_count=1');
  return patients.flatMap(({ resources }) => resources)[0]?.id;
}

async function firstPages(fhir: FhirClient, query: string): Promise<Page[]> {
  const pages: Page[] = [];
  for await (const page of fhir.search(query)) {
    if (pages.push(page) === PAGES_TRIED) break;
  }
  return pages;
}

function describePages(subject: string, pages: readonly Page[]): Result {
  const count = pages.flatMap(({ resources }) => resources).length;
  const message = `${count}${pages.at(-1)?.next ? ' or more' : ''} found.`;
  const warnings = new Set(pages.flatMap((page) => page.warnings));
  if (warnings.size === 0) return ok(subject, message);
  return note(
    subject,
    `${message} The server may have left some out (${[...warnings].join(', ')}).`,
  );
}

function parametersOf(query: string): string {
  return [...new Set(new URLSearchParams(query.split('?')[1]).keys())].join(', ');
}

function attachmentsOf(resource: FhirResource): Attachment[] {
  if (resource.resourceType === 'DiagnosticReport') return resource.presentedForm ?? [];
  if (resource.resourceType !== 'DocumentReference') return [];
  return (resource.content ?? []).flatMap(({ attachment }) => attachment ?? []);
}

/** One rendition that fails, such as a PDF that the site never renders, is no fault of the setup. */
async function checkAttachments(fhir: FhirClient, attachments: Attachment[]): Promise<Result> {
  const linked = attachments.filter(({ data }) => !data).slice(0, ATTACHMENTS_TRIED);
  let result = note('Binary', `This patient has no attachment to download. ${NAME_A_PATIENT}`);
  for (const { url, contentType } of linked) {
    if (!url) continue;
    try {
      const { bytes } = await fhir.download(url, contentType);
      return ok('Binary', `An attachment of ${bytes.length} bytes was downloaded.`);
    } catch (error) {
      const forbidden = 'Ask for the scope system/Binary.read.';
      const host =
        failedAs(error, 'blocked') && URL.canParse(url) ? new URL(url).origin : undefined;
      const blocked = host && !fhir.baseUrl.startsWith(host) ? `Add ${host} to it.` : undefined;
      result = fix('Binary', explain(error, { forbidden, blocked }));
    }
  }
  return result;
}
