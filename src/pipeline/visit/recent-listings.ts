import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** A long chart can take longer to list than any deadline, so one whole listing serves a visit. */
const LISTING_SERVES_MS = 15 * 60_000;
const MOST_REFERENCES = 500_000;

/**
 * What the server lately listed of a chart, for each reader apart: it shows what that reader may
 * see, and nobody else. An undefined reader is Gleaner with its own access.
 */
export class RecentListings {
  readonly #listings = new LRUCache<string, ReadonlySet<string>>({
    ttl: LISTING_SERVES_MS,
    maxSize: MOST_REFERENCES,
    sizeCalculation: (references) => 1 + references.size,
  });

  note(patientId: string, reader: string | undefined, references: ReadonlySet<string>): void {
    this.#listings.set(keyOf(patientId, reader), references);
  }

  find(patientId: string, reader: string | undefined): ReadonlySet<string> | undefined {
    return this.#listings.get(keyOf(patientId, reader));
  }
}

/** Hashed, so that no token outlives its use here. */
function keyOf(patientId: string, reader: string | undefined): string {
  return hash('sha256', JSON.stringify([patientId, reader]));
}
