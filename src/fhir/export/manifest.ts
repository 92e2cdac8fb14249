// https://hl7.org/fhir/uv/bulkdata/export.html#response---complete-status
import { z } from 'zod';
import { FhirError } from '../errors.ts';

/** Plain data, so that a file can be queued and fetched by another process. */
export interface ExportFile {
  readonly type: string;
  readonly url: string;
  /** How many resources the file holds, where the server says. */
  readonly count?: number;
  readonly requiresAccessToken: boolean;
}

export interface Manifest {
  /** The `since` of the next export. */
  readonly transactionTime: string;
  readonly output: readonly ExportFile[];
  /** Each line is a transaction Bundle of DELETE entries. */
  readonly deleted: readonly ExportFile[];
  /** Each line is an OperationOutcome. When there are any, the output may be partial. */
  readonly error: readonly ExportFile[];
}

const file = z.object({
  type: z.string(),
  url: z.string(),
  count: z.number().optional().catch(undefined),
});

const manifest = z.object({
  transactionTime: z.string().refine((time) => !Number.isNaN(Date.parse(time))),
  requiresAccessToken: z.union([z.boolean(), z.stringbool()]),
  output: z.array(file).nullish(),
  deleted: z.array(file).nullish(),
  error: z.array(file).nullish(),
});

export function manifestFrom(json: unknown): Manifest {
  const { data, error } = manifest.safeParse(json);
  if (!data) {
    const field = String(error.issues[0]?.path[0] ?? 'content');
    throw new FhirError('malformed', `The manifest of the export has no valid ${field}.`);
  }
  const { transactionTime, requiresAccessToken } = data;
  const filesIn = (section: 'output' | 'deleted' | 'error'): ExportFile[] =>
    (data[section] ?? []).map((listed) => ({ ...listed, requiresAccessToken }));
  return {
    transactionTime,
    output: filesIn('output'),
    deleted: filesIn('deleted'),
    error: filesIn('error'),
  };
}
