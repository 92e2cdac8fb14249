import type { Reference } from 'fhir/r4.js';

const REFERENCE = /^(?:(?<base>.+)\/)?(?<local>[A-Z][A-Za-z]+\/[^/]+)$/;
const RELATIVE = /^[A-Z][A-Za-z]+\/[^/]+$/;
const VERSION = /\/_history\/[^/]+$/;
/** FHIR's own alphabet. Epic's ids pass its length limit of 64. */
const ID = /^(?!\.+$)[\w.-]{1,256}$/;

export function isResourceId(id: unknown): id is string {
  return typeof id === 'string' && ID.test(id);
}

/** "Type/id" for a reference into this server. Without a base URL, any server counts as ours. */
export function localReference(
  reference: Reference | undefined,
  baseUrl: string | undefined,
): string | undefined {
  const target = reference?.reference?.replace(VERSION, '') ?? '';
  if (RELATIVE.test(target)) return target;
  const parts = REFERENCE.exec(target)?.groups;
  if (parts?.base && baseUrl && parts.base !== baseUrl) return undefined;
  return parts?.local;
}

export function localReferences(
  references: readonly (Reference | undefined)[],
  baseUrl: string | undefined,
): string[] {
  return references.flatMap((reference) => localReference(reference, baseUrl) ?? []);
}

export function patientIdOf(
  reference: Reference | undefined,
  baseUrl: string | undefined,
): string | undefined {
  const [type, id] = splitReference(localReference(reference, baseUrl) ?? '');
  return type === 'Patient' && isResourceId(id) ? id : undefined;
}

export function splitReference(reference: string): [type: string, id: string] {
  const slash = reference.indexOf('/');
  return [reference.slice(0, slash), reference.slice(slash + 1)];
}
