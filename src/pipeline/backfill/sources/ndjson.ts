// One file of an export, whether it comes from the server or from the disk.
import type { Bundle, BundleEntry, FhirResource } from 'fhir/r4.js';
import { isResource, warningsIn } from '../../../fhir/connection/pages.ts';
import { localReference } from '../../../fhir/references.ts';
import { openTable, TableError, type BadRow, type Row } from '../../../formats/table.ts';
import { takeDeletions } from '../deletions.ts';
import { takeIn, type IntakeOptions } from '../intake.ts';
import type { Run } from '../run.ts';

export type Line = Row<never> | BadRow;

export interface NdjsonFile extends Pick<IntakeOptions, 'sight' | 'content'> {
  readonly name: string;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The last line that an earlier try stored. */
  readonly after: number;
  readonly onStored: (line: number) => Promise<void>;
}

/** The name under which an export's gaps and cursor are kept. */
export const EXPORT = 'export';

/** A commit costs little for each document, and still ends within a few milliseconds. */
const LINES_A_BATCH = 500;
const BYTES_A_BATCH = 8 * 1024 * 1024;

/** Gives the number of lines that are not blank, or nothing when the end was not reached. */
export async function takeNdjson(run: Run, file: NdjsonFile): Promise<number | undefined> {
  let count = 0;
  let last = 0;
  try {
    for await (const lines of batchesOf(file.chunks)) {
      run.assertGoingOn();
      count += lines.length;
      last = lines.at(-1)?.line ?? last;
      if (last <= file.after) continue;
      await takeLines(
        run,
        file,
        lines.filter(({ line }) => line > file.after),
      );
      await file.onStored(last);
    }
    return count;
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    run.reportGap(EXPORT, `${file.name}:${last + 1}`, `${error.message} The rest was not read.`);
    return undefined;
  }
}

export async function* batchesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line[]> {
  let bytes = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const { batches } = await openTable(counted(), { format: 'jsonl', columns: {}, required: [] });
  const lines: Line[] = [];
  try {
    for await (const rows of batches) {
      for (const row of rows) {
        if (lines.push(row) < LINES_A_BATCH && bytes < BYTES_A_BATCH) continue;
        bytes = 0;
        yield lines.splice(0);
      }
    }
  } catch (error) {
    // What came before a file broke off is sound.
    yield lines;
    throw error;
  }
  yield lines;
}

async function takeLines(run: Run, file: NdjsonFile, lines: readonly Line[]): Promise<void> {
  const resources: FhirResource[] = [];
  const numbers: number[] = [];
  const deleted: string[] = [];
  const gaps: [line: number, message: string][] = [];
  for (const row of lines) {
    const resource = row.problem === undefined ? row.cells : undefined;
    if (!isResource(resource)) {
      gaps.push([row.line, row.problem ?? 'The line is not a FHIR resource.']);
    } else if (resource.resourceType === 'OperationOutcome') {
      const codes = Array.isArray(resource.issue) ? warningsIn(resource).join(', ') : 'processing';
      if (codes) gaps.push([row.line, `The server could not export everything (${codes}).`]);
    } else if (resource.resourceType === 'Bundle') {
      for (const entry of entriesOf(resource)) {
        if (isResource(entry.resource)) numbers[resources.push(entry.resource) - 1] = row.line;
        else deleted.push(...deletedBy(entry, run.fhir?.baseUrl));
      }
    } else {
      numbers[resources.push(resource) - 1] = row.line;
    }
  }
  await takeIn(run, resources, { ...file, placeOf: (index) => `${file.name}:${numbers[index]}` });
  await takeDeletions(run, deleted);
  for (const [line, message] of gaps) run.reportGap(EXPORT, `${file.name}:${line}`, message);
}

function entriesOf({ entry }: Bundle): BundleEntry[] {
  return Array.isArray(entry) ? entry.filter(Boolean) : [];
}

function deletedBy({ request }: BundleEntry, baseUrl: string | undefined): string[] {
  if (request?.method !== 'DELETE' || typeof request.url !== 'string') return [];
  const reference = localReference({ reference: request.url.replace(/^\//, '') }, baseUrl);
  return reference ? [reference] : [];
}
