import {
  badRequest,
  deepClone,
  forbidden,
  gone,
  notFound,
  OperationOutcomeError,
  preconditionFailed,
  validateResource,
} from '@medplum/core';
import type { SearchRequest, WithId } from '@medplum/core';
import { FhirRepository, MemoryRepository } from '@medplum/fhir-router';
import type { CreateResourceOptions, UpdateResourceOptions } from '@medplum/fhir-router';
import type { Bundle, OperationOutcome, Resource } from '@medplum/fhirtypes';
import { permits, reachOf, type Grant, type Permission } from './access.ts';
import { findMatches } from './search.ts';
import type { Store, Stored } from './store.ts';

const DEFAULT_PAGE_SIZE = 50;
const LARGEST_PAGE_SIZE = 1000;

/** Medplum's repository over the hospital's store, as one request's token may see it. */
export class Repository extends MemoryRepository {
  readonly #store: Store;
  readonly #grant: Grant;
  readonly #written: string[] = [];

  constructor(store: Store, grant: Grant) {
    super();
    this.#store = store;
    this.#grant = grant;
  }

  override async createResource<T extends Resource>(
    resource: T,
    options?: CreateResourceOptions,
  ): Promise<WithId<T>> {
    const id = (options?.assignedId ? resource.id : undefined) ?? this.generateId();
    return this.#write({ ...resource, id }, 'c');
  }

  /** FHIR has a server ignore the id in a create, but Medplum compares it with the match's. */
  override conditionalCreate<T extends Resource>(
    resource: T,
    search: SearchRequest<T>,
    options?: CreateResourceOptions,
  ): Promise<{ resource: WithId<T>; outcome: OperationOutcome }> {
    const id = options?.assignedId ? resource.id : undefined;
    // Not `super`, whose version goes straight to its own maps.
    const create = FhirRepository.prototype.conditionalCreate.bind(this);
    return create({ ...resource, id }, search, options);
  }

  override async updateResource<T extends Resource>(
    resource: T,
    options?: UpdateResourceOptions,
  ): Promise<WithId<T>> {
    const existing = this.#store.current(`${resource.resourceType}/${resource.id}`);
    if (existing) this.#require(existing, 'u');
    if (options?.ifMatch && options.ifMatch !== existing?.meta?.versionId) {
      throw new OperationOutcomeError(preconditionFailed);
    }
    return this.#write(resource as WithId<T>, 'u');
  }

  override async deleteResource(type: string, id: string): Promise<void> {
    const existing = this.#store.current(`${type}/${id}`);
    if (!existing) return;
    this.#require(existing, 'd');
    this.#append(existing, true);
  }

  override async readResource<T extends Resource>(type: string, id: string): Promise<T> {
    const latest = this.#store.versions(`${type}/${id}`).at(-1);
    if (!latest) throw new OperationOutcomeError(notFound);
    this.#require(latest.resource, 'r');
    if (latest.deleted) throw new OperationOutcomeError(gone);
    return deepClone(latest.resource) as T;
  }

  override async readHistory<T extends Resource>(type: string, id: string): Promise<Bundle<T>> {
    await this.readResource(type, id);
    const entry = this.#store
      .versions(`${type}/${id}`)
      .filter(({ resource, deleted }) => !deleted && this.#permits(resource, 'r'))
      .map(({ resource }) => ({ resource: resource as T }))
      .reverse();
    return { resourceType: 'Bundle', type: 'history', entry };
  }

  override async readVersion<T extends Resource>(
    type: string,
    id: string,
    versionId: string,
  ): Promise<T> {
    const { entry = [] } = await this.readHistory<T>(type, id);
    const version = entry.find(({ resource }) => resource?.meta?.versionId === versionId);
    if (!version?.resource) throw new OperationOutcomeError(notFound);
    return version.resource;
  }

  override async search<T extends Resource>(request: SearchRequest<T>): Promise<Bundle<WithId<T>>> {
    if (reachOf(this.#grant, request.resourceType, 's') === 'none') {
      throw new OperationOutcomeError(forbidden);
    }
    const matches = findMatches(this.#store, request).filter((match) => this.#permits(match, 's'));
    const { offset = 0, count = DEFAULT_PAGE_SIZE } = request;
    if (!(offset >= 0 && count >= 0)) {
      throw new OperationOutcomeError(badRequest('_count and _offset must be numbers from 0 up'));
    }
    const entry = matches
      .slice(offset, offset + Math.min(count, LARGEST_PAGE_SIZE))
      .map((match) => ({ resource: deepClone(match) as WithId<T> }));
    return {
      resourceType: 'Bundle',
      type: 'searchset',
      total: matches.length,
      entry: entry.length > 0 ? entry : undefined,
    };
  }

  wroteTwice(): boolean {
    return new Set(this.#written).size < this.#written.length;
  }

  /** Takes back this request's writes. Nothing here waits on I/O, so no other request saw them. */
  rollBack(): void {
    for (const reference of this.#written.splice(0)) this.#store.undo(reference);
  }

  #permits(resource: Resource, permission: Permission): boolean {
    return permits(this.#store, this.#grant, resource, permission);
  }

  #require(resource: Resource, permission: Permission): void {
    if (!this.#permits(resource, permission)) throw new OperationOutcomeError(forbidden);
  }

  #write<T extends Resource>(resource: WithId<T>, permission: Permission): WithId<T> {
    validateResource(resource);
    this.#require(resource, permission);
    return this.#append(resource, false) as WithId<T>;
  }

  #append(resource: Stored, deleted: boolean): Stored {
    const stored = this.#store.append(resource, deleted);
    this.#written.push(`${resource.resourceType}/${resource.id}`);
    return stored;
  }
}
