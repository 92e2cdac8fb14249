import type { FhirClient } from '../../fhir/client.ts';
import { instantIn } from '../../store/batches.ts';
import type { Lease } from '../../store/leases.ts';
import { forgetLedgerEntry, writeLedger, type LedgerEntry } from '../../store/ledger.ts';
import type { Gleaner } from '../gleaner.ts';

export type WriteAction = 'created' | 'amended' | 'retracted';
export type WriteCounts = Record<WriteAction, number>;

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

  async set(identifier: string, changes: Partial<LedgerEntry>): Promise<void> {
    const blank = {
      state: 'sending',
      observation_id: null,
      content_hash: '',
      unconfirmed: null,
    } as const;
    const entry = {
      ...blank,
      ...this.get(identifier),
      ...changes,
      patient_id: this.patientId,
      identifier,
      changed_at: instantIn(0),
    };
    await writeLedger(this.#gleaner.db, entry);
    this.#entries.set(identifier, entry);
  }

  async forget(identifier: string): Promise<void> {
    await forgetLedgerEntry(this.#gleaner.db, this.patientId, identifier);
    this.#entries.delete(identifier);
  }

  count(action: WriteAction): void {
    this.counts[action] += 1;
    this.#gleaner.metrics.writes.inc({ action });
  }
}
