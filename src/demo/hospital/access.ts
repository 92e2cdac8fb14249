import type { Resource } from '@medplum/fhirtypes';
import { indexKey, patientIdOf, type Store } from './store.ts';

/** What a bearer token stands for. */
export interface Grant {
  readonly scope: string;
  /** Confines the grant's `patient/` scopes. */
  readonly patientId?: string;
}

/** Create, read, update, delete and search, as SMART's scopes spell them. */
export type Permission = 'c' | 'r' | 'u' | 'd' | 's';

/** The demo is open, so that curl works: a request without a token may do anything. */
export const OPEN_ACCESS: Grant = { scope: 'system/*.cruds' };

const RESOURCE_SCOPE = /^(patient|user|system)\/(\*|[A-Za-z]+)\.(read|write|\*|c?r?u?d?s?)$/;
const VERSION_1_PERMISSIONS: Record<string, string> = { read: 'rs', write: 'cud', '*': 'cruds' };
const DIRECTORY_TYPES = new Set([
  'Practitioner',
  'PractitionerRole',
  'Organization',
  'Location',
  'Device',
]);

/** How far a grant reaches for one kind of request. */
export function reachOf(
  grant: Grant,
  type: string,
  permission: Permission,
): 'everyone' | 'patient' | 'none' {
  const levels = grant.scope.split(' ').flatMap((scope) => {
    const [, level, scopeType, letters = ''] = RESOURCE_SCOPE.exec(scope) ?? [];
    const permitted = (VERSION_1_PERMISSIONS[letters] ?? letters).includes(permission);
    return permitted && (scopeType === '*' || scopeType === type) ? [level] : [];
  });
  if (levels.length === 0) return 'none';
  return levels.every((level) => level === 'patient') ? 'patient' : 'everyone';
}

function isAttachedInChart(store: Store, binaryId: string, patientId: string): boolean {
  return ['DocumentReference', 'DiagnosticReport']
    .flatMap((type) => store.lookUp(indexKey.patient(type, patientId)))
    .some(({ resource }) => JSON.stringify(resource).includes(`Binary/${binaryId}"`));
}

function isInChart(store: Store, resource: Resource, patientId: string): boolean {
  const owner = patientIdOf(resource);
  if (owner !== undefined) return owner === patientId;
  switch (resource.resourceType) {
    case 'Binary':
      return isAttachedInChart(store, resource.id ?? '', patientId);
    case 'Provenance':
      return resource.target.every(({ reference = '' }) => {
        const target = store.current(reference.replace(/\/_history\/.*/, ''));
        return target !== undefined && patientIdOf(target) === patientId;
      });
    default:
      return DIRECTORY_TYPES.has(resource.resourceType);
  }
}

export function permits(
  store: Store,
  grant: Grant,
  resource: Resource,
  permission: Permission,
): boolean {
  const reach = reachOf(grant, resource.resourceType, permission);
  if (reach !== 'patient') return reach === 'everyone';
  return grant.patientId !== undefined && isInChart(store, resource, grant.patientId);
}
