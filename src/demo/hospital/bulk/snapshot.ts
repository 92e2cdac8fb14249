// What an export holds: https://hl7.org/fhir/uv/bulkdata/export.html
import { badRequest, forbidden, getResourceTypes, OperationOutcomeError } from '@medplum/core';
import type { Bundle, OperationOutcome, Resource } from '@medplum/fhirtypes';
import { reachOf, type Grant } from '../access.ts';
import { indexKey, patientIdOf, type Store, type Stored } from '../store.ts';

/** Small, so that clients meet several files of one type. */
const LINES_A_FILE = 500;
const PARAMETERS = new Set(['_type', '_since', '_outputFormat']);

export interface ExportRequest {
  readonly parameters: URLSearchParams;
  readonly grant: Grant;
  /** What cannot be honoured goes to the error file, instead of failing the export. */
  readonly lenient: boolean;
  /** The whole server, every patient, or a Group's members. */
  readonly patients: 'system' | 'all' | ReadonlySet<string>;
}

export interface ExportFile {
  readonly section: 'output' | 'deleted' | 'error';
  readonly type: string;
  readonly resources: readonly Resource[];
}

export function mayExport(grant: Grant, type: string): boolean {
  return reachOf(grant, type, 'r') === 'everyone';
}

function toFiles(section: ExportFile['section'], type: string, all: Resource[]): ExportFile[] {
  return Array.from({ length: Math.ceil(all.length / LINES_A_FILE) }, (_, index) => ({
    section,
    type,
    resources: all.slice(index * LINES_A_FILE, (index + 1) * LINES_A_FILE),
  }));
}

function toDeletion({ resourceType, id }: Stored): Bundle {
  const request = { method: 'DELETE', url: `${resourceType}/${id}` } as const;
  return { resourceType: 'Bundle', type: 'transaction', entry: [{ request }] };
}

function isCovered(resource: Stored, patients: ExportRequest['patients']): boolean {
  if (patients === 'system') return true;
  const patientId = patientIdOf(resource);
  return patientId !== undefined && (patients === 'all' || patients.has(patientId));
}

function chooseTypes({ parameters, grant, lenient }: ExportRequest): {
  types: string[];
  problems: OperationOutcome[];
} {
  // A Binary is reached through the attachment that names it.
  const offered: string[] = getResourceTypes().filter((type) => type !== 'Binary');
  const asked = parameters.getAll('_type').flatMap((list) => list.split(','));
  const problems = [
    ...[...parameters.keys()].filter((name) => !PARAMETERS.has(name)),
    ...asked.filter((type) => !offered.includes(type)),
    ...parameters.getAll('_outputFormat').filter((format) => !format.endsWith('ndjson')),
  ].map((name) => badRequest(`$export does not support ${name}`));
  if (problems[0] && !lenient) throw new OperationOutcomeError(problems[0]);

  const wanted = offered.filter((type) => asked.length === 0 || asked.includes(type));
  const types = wanted.filter((type) => mayExport(grant, type));
  const refused = asked.length === 0 ? types.length === 0 : types.length < wanted.length;
  if (refused) throw new OperationOutcomeError(forbidden);
  return { types, problems };
}

/** Stored versions never change, so these files keep the state of this moment. */
export function takeSnapshot(store: Store, request: ExportRequest): ExportFile[] {
  const { types, problems } = chooseTypes(request);
  const since = request.parameters.get('_since');
  const sinceTime = since === null ? 0 : Date.parse(since);
  if (Number.isNaN(sinceTime)) throw new OperationOutcomeError(badRequest('_since is not a time'));

  const files = types.flatMap((type) => {
    const changed = store
      .lookUp(indexKey.type(type))
      .filter(({ resource }) => isCovered(resource, request.patients))
      .filter(({ resource }) => Date.parse(resource.meta?.lastUpdated ?? '') >= sinceTime);
    const present = changed.flatMap(({ resource, deleted }) => (deleted ? [] : [resource]));
    const deletions = changed
      .filter(({ deleted }) => deleted && since !== null)
      .map(({ resource }) => toDeletion(resource));
    return [...toFiles('output', type, present), ...toFiles('deleted', 'Bundle', deletions)];
  });
  return [...files, ...toFiles('error', 'OperationOutcome', problems)];
}
