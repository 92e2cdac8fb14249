import type { Observation } from 'fhir/r4.js';
import type { FhirClient } from '../../fhir/client.ts';
import { claimHash, contentHash } from '../../fhir/observations/identity.ts';
import { instantIn } from '../../store/batches.ts';
import type { Lease } from '../../store/leases.ts';
import { forgetLedgerEntries, writeLedger, type LedgerEntry } from '../../store/ledger.ts';
import type { Gleaner } from '../gleaner.ts';

export type WriteAction = 'created' | 'amended' | 'retracted';
export type WriteCounts = Record<WriteAction, number>;
export type EntryChange = Partial<LedgerEntry> & Pick<LedgerEntry, 'identifier'>;

/** Stands for a content hash when the chart's copy may differ from every wanted Observation. */
export const IN_DOUBT = '';

const BLANK = {
  state: 'sending',
  observation_id: null,
  content_hash: IN_DOUBT,
  claim_hash: '',
  unconfirmed: null,
  sends: 0,
} as const;

export function hashesOf(
  observation: Observation,
): Pick<LedgerEntry, 'content_hash' | 'claim_hash'> {
  return { content_hash: contentHash(observation), claim_hash: claimHash(observation) };
}

/** One patient's ledger, for as long as the lease on that patient is held. */
export class LedgerSession {
  readonly counts: WriteCounts = { created: 0, amended: 0, retracted: 0 };
  readonly patientId: string;
  readonly #gleaner: Gleaner;
  readonly #fhir: FhirClient;
  readonly #lease: Lease;
  readonly #entries: Map<string, LedgerEntry>;

  constructor(
    gleaner: Gleaner,
    fhir: FhirClient,
    lease: Lease,
    patientId: string,
    ledger: readonly LedgerEntry[],
  ) {
    this.#gleaner = gleaner;
    this.#fhir = fhir;
    this.#lease = lease;
    this.patientId = patientId;
    this.#entries = new Map(ledger.map((entry) => [entry.identifier, entry]));
  }

  /** No request goes out once another process may have taken the patient over. */
  get fhir(): FhirClient {
    this.#lease.assertHeld();
    return this.#fhir;
  }

  get entries(): LedgerEntry[] {
    return [...this.#entries.values()];
  }

  get(identifier: string): LedgerEntry | undefined {
    return this.#entries.get(identifier);
  }

  /** Those that no entry of the ledger accounts for. */
  unclaimed(found: readonly Observation[]): Observation[] {
    const claimed = new Set(this.entries.map((entry) => entry.observation_id));
    return found.filter(({ id }) => id !== undefined && !claimed.has(id));
  }

  async set(...changes: readonly EntryChange[]): Promise<void> {
    if (changes.length === 0) return;
    const entries = changes.map((change) => ({
      ...BLANK,
      ...this.get(change.identifier),
      ...change,
      patient_id: this.patientId,
      changed_at: instantIn(0),
    }));
    await this.#lease.transaction((trx) => writeLedger(trx, entries));
    for (const entry of entries) this.#entries.set(entry.identifier, entry);
  }

  async forget(...identifiers: readonly string[]): Promise<void> {
    if (identifiers.length === 0) return;
    await this.#lease.transaction((trx) => forgetLedgerEntries(trx, this.patientId, identifiers));
    for (const identifier of identifiers) this.#entries.delete(identifier);
  }

  count(action: WriteAction): void {
    this.counts[action] += 1;
    this.#gleaner.metrics.writes.inc({ action });
  }
}
