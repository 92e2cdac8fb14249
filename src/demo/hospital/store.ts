import { deepClone } from '@medplum/core';
import type { WithId } from '@medplum/core';
import type { Identifier, Reference, Resource } from '@medplum/fhirtypes';

export type Stored = WithId<Resource>;

/** One version of a resource. A deletion keeps what it deleted, to tell whose it was. */
export interface Version {
  readonly resource: Stored;
  readonly deleted: boolean;
}

/** The elements that are indexed, whichever type of resource has them. */
interface Links {
  readonly subject?: Reference;
  readonly patient?: Reference;
  readonly securityContext?: Reference;
  readonly participant?: readonly { readonly actor?: Reference }[];
  readonly identifier?: Identifier | readonly Identifier[];
  readonly masterIdentifier?: Identifier;
}

const PATIENT_REFERENCE = /(?:^|\/)Patient\/([^/]+)$/;

export function patientIdOf(resource: Resource): string | undefined {
  if (resource.resourceType === 'Patient') return resource.id;
  const { subject, patient, securityContext, participant = [] } = resource as Links;
  return [subject, patient, securityContext, ...participant.map(({ actor }) => actor)]
    .map((link) => PATIENT_REFERENCE.exec(link?.reference ?? '')?.[1])
    .find((id) => id !== undefined);
}

export const indexKey = {
  type: (type: string): string => type,
  patient: (type: string, patientId: string): string => `${type} patient ${patientId}`,
  identifier: (type: string, value: string): string => `${type} identifier ${value.toLowerCase()}`,
};

function indexKeysOf(resource: Stored): string[] {
  const type = resource.resourceType;
  const patientId = patientIdOf(resource);
  const { identifier = [], masterIdentifier = [] } = resource as Links;
  const identifiers = [identifier, masterIdentifier].flat();
  return [
    indexKey.type(type),
    ...(patientId === undefined ? [] : [indexKey.patient(type, patientId)]),
    ...identifiers.map(({ value = '' }) => indexKey.identifier(type, value)),
  ];
}

/**
 * Every version of every resource. It stands behind Medplum's repository, whose own maps
 * have no index, no record of deletions and no rollback.
 */
export class Store {
  readonly #versions = new Map<string, Version[]>();
  /** From an index key to the references that ever had it, in order of creation. */
  readonly #index = new Map<string, Set<string>>();

  /** Oldest first. */
  versions(reference: string): readonly Version[] {
    return this.#versions.get(reference) ?? [];
  }

  current(reference: string): Stored | undefined {
    const latest = this.versions(reference).at(-1);
    return latest?.deleted ? undefined : latest?.resource;
  }

  /** The latest version of all that ever had the key, so callers check what they are given. */
  lookUp(key: string): Version[] {
    const references = [...(this.#index.get(key) ?? [])];
    return references.flatMap((reference) => this.versions(reference).slice(-1));
  }

  append(content: Stored, deleted = false): Stored {
    const reference = `${content.resourceType}/${content.id}`;
    const versions = this.#versions.getOrInsert(reference, []);
    const stamp = { versionId: String(versions.length + 1), lastUpdated: new Date().toISOString() };
    const resource = deepClone({ ...content, meta: { ...content.meta, ...stamp } });
    for (const key of indexKeysOf(resource)) {
      this.#index.getOrInsert(key, new Set()).add(reference);
    }
    versions.push({ resource, deleted });
    return resource;
  }

  undo(reference: string): void {
    this.#versions.get(reference)?.pop();
  }
}
