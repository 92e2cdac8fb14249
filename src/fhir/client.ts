import type { Bundle, FhirResource } from 'fhir/r4.js';

/** One page of a search, with the server's warnings set apart from its matches. */
export interface Page {
  readonly resources: readonly FhirResource[];
  /** Issue codes that say the results may be partial, such as Epic's "4119". Never free text. */
  readonly warnings: readonly string[];
  /** The absolute URL of the next page. */
  readonly next?: string;
  /** The number of matches on all pages, where the server says. */
  readonly total?: number;
}

export interface Download {
  readonly bytes: Uint8Array;
  readonly contentType?: string;
}

export interface Saved {
  readonly id: string;
  readonly versionId?: string;
}

/** What the CapabilityStatement offers. Everything is false where it is silent. */
export interface Capabilities {
  readonly transaction: boolean;
  readonly conditionalCreate: boolean;
  readonly provenance: boolean;
  /** The resource types that the statement lists; absent when it could not be read. */
  readonly types?: ReadonlySet<string>;
}

/**
 * The one way to the configured FHIR server. Every method rejects with a `FhirError`.
 * Reads are retried. A write is retried only when the server has said that it did nothing.
 */
export interface FhirClient {
  /** Without a trailing slash. */
  readonly baseUrl: string;
  /** The same server and limits, with the token that came with a hook or a SMART launch. */
  withToken(token: string): FhirClient;
  /** The same client for work that nobody waits for: it retries longer and never delays a hook. */
  inBackground(): FhirClient;
  capabilities(): Promise<Capabilities>;
  /** Fails as `not-found` or `gone` when the resource is not there. */
  read(type: string, id: string): Promise<FhirResource>;
  /** Every page of a query such as "Condition?patient=Patient/1", or from a page's `next`. */
  search(query: string): AsyncIterable<Page>;
  /** A prefetched first page. Its `next` is checked only when it is followed. */
  toPage(bundle: Bundle): Page;
  /** An attachment's bytes, whether the server sends them raw or inside a Binary. */
  download(url: string, contentType?: string): Promise<Download>;
  create(resource: FhirResource, options?: { readonly ifNoneExist?: string }): Promise<Saved>;
  update(resource: FhirResource, options?: { readonly ifMatch?: string }): Promise<Saved>;
  /** One result for each entry, in order. */
  transaction(bundle: Bundle): Promise<Saved[]>;
}
