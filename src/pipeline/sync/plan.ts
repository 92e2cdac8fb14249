import type { Observation } from 'fhir/r4.js';
import type { PatientRecord } from '../../clinical/record.ts';
import { hasAnyCode } from '../../fhir/concepts.ts';
import { STATUS_ANSWERS } from '../../fhir/observations/codes.ts';
import { contentHash } from '../../fhir/observations/identity.ts';
import type { LedgerEntry } from '../../store/ledger.ts';

export interface Wanted {
  readonly identifier: string;
  readonly observation: Observation;
}

export interface Amendment extends Wanted {
  readonly entry: LedgerEntry;
}

/** The difference between the Observations that a patient should have and those they have. */
export interface SyncPlan {
  readonly create: readonly Wanted[];
  readonly amend: readonly Amendment[];
  readonly retract: readonly LedgerEntry[];
  /** Identifiers of Observations that the server rejected and that are no longer wanted. */
  readonly forget: readonly string[];
}

/** "Never smoked" speaks for the whole chart, so its first write waits for what may yet be read. */
export function withoutHastyNever(
  wanted: Map<string, Observation>,
  { documents }: PatientRecord,
  ledger: readonly LedgerEntry[],
): Map<string, Observation> {
  if (!documents.some(({ state, problem }) => state === 'unread' || problem?.retryAt)) {
    return wanted;
  }
  const kept = [...wanted].filter(
    ([identifier, { valueCodeableConcept: answer }]) =>
      !hasAnyCode(answer, STATUS_ANSWERS.never[0]) ||
      ledger.some((entry) => entry.identifier === identifier),
  );
  return new Map(kept);
}

/** Entries whose create has no known outcome are in none of the lists. */
export function planSync(
  wanted: ReadonlyMap<string, Observation>,
  ledger: readonly LedgerEntry[],
): SyncPlan {
  const entries = new Map(ledger.map((entry) => [entry.identifier, entry]));
  const create: Wanted[] = [];
  const amend: Amendment[] = [];
  for (const [identifier, observation] of wanted) {
    const entry = entries.get(identifier);
    if (entry?.state === 'sending') continue;
    if (entry?.content_hash === contentHash(observation) && entry.state !== 'withdrawn') continue;
    if (entry?.observation_id) amend.push({ identifier, observation, entry });
    else create.push({ identifier, observation });
  }
  const unwanted = ledger.filter(({ identifier }) => !wanted.has(identifier));
  const retract = unwanted.filter(
    ({ state, observation_id }) => observation_id && state !== 'withdrawn' && state !== 'struck',
  );
  const forget = unwanted
    .filter((entry) => entry.state === 'rejected' && !entry.observation_id && !entry.unconfirmed)
    .map(({ identifier }) => identifier);
  return { create, amend, retract, forget };
}
