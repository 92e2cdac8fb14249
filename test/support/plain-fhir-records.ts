// What the plain FHIR server holds, and its answers when the network does not get in the way.
import { randomUUID } from 'node:crypto';
import type { Resource as MedplumResource } from '@medplum/fhirtypes';
import type { FhirResource } from 'fhir/r4.js';
import { LRUCache } from 'lru-cache';
import { patientIdOf } from '../../src/demo/hospital/store.ts';

export interface RecordFaults {
  /** A created resource loses its `identifier`. */
  dropIdentifier?: boolean;
  /** Replies have no `meta.lastUpdated`, and `_lastUpdated` is ignored. */
  noLastUpdated?: boolean;
  /** A search that names no patient gets 400. */
  patientSearchOnly?: boolean;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body: string | Buffer;
}

const TYPES = `Patient Practitioner Group Encounter Appointment DocumentReference DiagnosticReport
  Binary Observation Condition Procedure ServiceRequest`.split(/\s+/);

const COMPARISONS: Record<string, (time: number, bound: number) => boolean> = {
  gt: (time, bound) => time > bound,
  ge: (time, bound) => time >= bound,
  lt: (time, bound) => time < bound,
  le: (time, bound) => time <= bound,
};

export function refusal(status: number, code: string): Reply {
  const outcome = { resourceType: 'OperationOutcome', issue: [{ severity: 'error', code }] };
  return { status, body: JSON.stringify(outcome) };
}

function parseQuery(query: string) {
  const { pathname, searchParams: parameters } = new URL(query, 'http://localhost');
  const patientId = (parameters.get('patient') ?? parameters.get('subject'))?.split('/').at(-1);
  return { type: pathname.slice(1), parameters, patientId };
}

export class PlainRecords {
  /** By "Type", and by "Type patientId"; then by id. */
  private readonly shelves = new Map<string, Map<string, FhirResource>>();
  private readonly removed = new Set<string>();
  /** Later pages come from the matches of the first, so a long search stays linear. */
  private readonly sessions = new LRUCache<string, FhirResource[]>({ max: 1000 });
  private readonly fhirUrl: string;
  private readonly pageSize: number;
  private readonly faults: RecordFaults;
  private serial = 0;

  constructor(fhirUrl: string, pageSize: number, faults: RecordFaults) {
    this.fhirUrl = fhirUrl;
    this.pageSize = pageSize;
    this.faults = faults;
  }

  save<T extends FhirResource>(resource: T): T & { id: string } {
    const { resourceType: type, id = `plain-${(this.serial += 1)}` } = resource;
    const previous = this.shelf(type).get(id);
    const versionId = String(Number(previous?.meta?.versionId ?? 0) + 1);
    const meta = { ...resource.meta, versionId, lastUpdated: new Date().toISOString() };
    const saved = { ...resource, id, meta };
    const shelf = this.patientShelf(saved);
    if (previous && this.patientShelf(previous) !== shelf) this.patientShelf(previous).delete(id);
    this.shelf(type).set(id, saved);
    shelf.set(id, saved);
    return saved;
  }

  remove(type: string, id: string) {
    this.patientShelf(this.shelf(type).get(id)!).delete(id);
    this.shelf(type).delete(id);
    this.removed.add(`${type}/${id}`);
  }

  /** Knows the patient, `_id` and `_lastUpdated`, and ignores every other parameter. */
  search(query: string) {
    const { type, parameters, patientId } = parseQuery(query);
    let matches = [...this.shelf(patientId ? `${type} ${patientId}` : type).values()];
    const ids = parameters.get('_id')?.split(',');
    if (ids) matches = matches.filter(({ id }) => ids.includes(id!));
    for (const limit of this.faults.noLastUpdated ? [] : parameters.getAll('_lastUpdated')) {
      const [compare, bound] = [COMPARISONS[limit.slice(0, 2)], Date.parse(limit.slice(2))];
      matches = matches.filter(({ meta }) => compare(Date.parse(meta!.lastUpdated!), bound));
    }
    return matches;
  }

  searchPage(query: string): Reply {
    const { type, parameters, patientId } = parseQuery(query);
    if (this.faults.patientSearchOnly && !patientId) return refusal(400, 'required');
    const session = parameters.get('_session') ?? randomUUID();
    const matches = this.sessions.get(session) ?? this.search(query);
    const start = Number(parameters.get('_page_start'));
    const end = start + Math.min(Number(parameters.get('_count') ?? Infinity), this.pageSize);
    if (end < matches.length) this.sessions.set(session, matches);
    parameters.set('_session', session);
    parameters.set('_page_start', String(end));
    const next = { relation: 'next', url: `${this.fhirUrl}/${type}?${parameters.toString()}` };
    const entry = matches
      .slice(start, end)
      .map((resource) => ({ resource: this.shown(resource), search: { mode: 'match' } }));
    const bundle = {
      resourceType: 'Bundle',
      type: 'searchset',
      total: matches.length,
      link: entry.length > 0 && end < matches.length ? [next] : undefined,
      entry: entry.length > 0 ? entry : undefined,
    };
    return { status: 200, body: JSON.stringify(bundle) };
  }

  read(type: string, id: string, accept = ''): Reply {
    const resource = this.shelf(type).get(id);
    if (!resource) {
      return this.removed.has(`${type}/${id}`)
        ? refusal(410, 'deleted')
        : refusal(404, 'not-found');
    }
    if (resource.resourceType === 'Binary' && !accept.includes('json')) {
      const headers = { 'content-type': resource.contentType };
      return { status: 200, headers, body: Buffer.from(resource.data ?? '', 'base64') };
    }
    return { status: 200, body: JSON.stringify(this.shown(resource)) };
  }

  /** Conditional headers are ignored, and the reply has a Location but no body. */
  write(type: string, id: string | undefined, body: string): Reply {
    const resource = JSON.parse(body);
    if (resource.resourceType !== type) return refusal(400, 'invalid');
    if (id && !this.shelf(type).has(id)) return refusal(404, 'not-found');
    if (!id && this.faults.dropIdentifier) delete resource.identifier;
    const saved = this.save({ ...resource, id });
    const headers = {
      location: `${this.fhirUrl}/${type}/${saved.id}/_history/${saved.meta.versionId}`,
      etag: `W/"${saved.meta.versionId}"`,
    };
    return { status: id ? 200 : 201, headers, body: '' };
  }

  capabilities(): Reply {
    const interaction = ['read', 'search-type', 'create', 'update'].map((code) => ({ code }));
    const statement = {
      resourceType: 'CapabilityStatement',
      status: 'active',
      date: new Date().toISOString(),
      kind: 'instance',
      implementation: { description: 'A plain FHIR server for tests' },
      fhirVersion: '4.0.1',
      format: ['json'],
      rest: [{ mode: 'server', resource: TYPES.map((type) => ({ type, interaction })) }],
    };
    return { status: 200, body: JSON.stringify(statement) };
  }

  private shown(resource: FhirResource) {
    if (!this.faults.noLastUpdated) return resource;
    return { ...resource, meta: { ...resource.meta, lastUpdated: undefined } };
  }

  private shelf(key: string) {
    if (!this.shelves.has(key)) this.shelves.set(key, new Map());
    return this.shelves.get(key)!;
  }

  private patientShelf(resource: FhirResource) {
    return this.shelf(`${resource.resourceType} ${patientIdOf(resource as MedplumResource)}`);
  }
}
