// A create whose reply was lost may or may not be on the server.
import type { Observation } from 'fhir/r4.js';
import type { LedgerEntry } from '../../store/ledger.ts';
import { retract } from './chart-writer.ts';
import type { LedgerSession } from './ledger-session.ts';
import { copiesOf, isLookalike, searchByCode, searchByIdentifier } from './look-up.ts';
import type { Wanted } from './plan.ts';

/** Time for a server to finish and index a write before its absence is believed. */
const SETTLE_MS = 5000;
/** A second look, later than any search cache or slow index, removes a copy that surfaced late. */
const SECOND_LOOK_MS = 180_000;

/** Adopts what was saved after all, and gives what may now be sent again. */
export async function settleUnconfirmed(
  session: LedgerSession,
  wanted: ReadonlyMap<string, Observation>,
): Promise<Wanted[]> {
  const entries = session.entries.filter(
    (entry) => entry.unconfirmed && (entry.state === 'sending' || isOlder(entry, SECOND_LOOK_MS)),
  );
  if (entries.length === 0) return [];
  const { patientId } = session;
  const sent = entries.map((entry) => ({
    entry,
    observation: JSON.parse(entry.unconfirmed ?? '') as Observation,
  }));
  const results = [
    ...(await searchByCode(
      session.fhir,
      patientId,
      sent.map(({ observation }) => observation),
    )),
    ...(await searchByIdentifier(
      session.fhir,
      patientId,
      entries.map(({ identifier }) => identifier),
    )),
  ];
  const found = [...new Map(results.map((observation) => [observation.id, observation])).values()];
  const resend: Wanted[] = [];
  for (const { entry, observation } of sent) {
    const { identifier } = entry;
    const unclaimed = found.filter(
      ({ id }) => !session.entries.some((each) => each.observation_id === id),
    );
    const copies = copiesOf(observation, unclaimed);
    const keptId = entry.observation_id ?? copies[0]?.id;
    const current = wanted.get(identifier);
    if (keptId) await keepOnly(session, entry, keptId, copies);
    // It may be Gleaner's with every mark dropped, or someone else's: either way the chart has it.
    else if (unclaimed.some((other) => isLookalike(observation, other))) continue;
    else if (current && isOlder(entry, SETTLE_MS))
      resend.push({ identifier, observation: current });
    else if (isOlder(entry, SECOND_LOOK_MS)) await session.forget(identifier);
  }
  return resend;
}

/** How long until the unconfirmed entries need another look. */
export function nextLookMs(entries: readonly LedgerEntry[]): number | undefined {
  const waits = entries
    .filter(({ unconfirmed }) => unconfirmed)
    .map((entry) => {
      const ageMs = Date.now() - Date.parse(entry.changed_at);
      if (entry.state !== 'sending') return SECOND_LOOK_MS - ageMs;
      // One that is still open after settling is looked at ever more rarely.
      return ageMs < SETTLE_MS ? SETTLE_MS - ageMs : ageMs;
    });
  return waits.length > 0 ? Math.max(0, Math.min(...waits)) : undefined;
}

async function keepOnly(
  session: LedgerSession,
  entry: LedgerEntry,
  keptId: string,
  copies: readonly Observation[],
): Promise<void> {
  for (const extra of copies) {
    if (extra.id === keptId || extra.status === 'entered-in-error') continue;
    await retract(session.fhir, extra);
    session.count('retracted');
  }
  const isAdopted = entry.state === 'sending';
  if (isAdopted) session.count('created');
  await session.set(entry.identifier, {
    state: isAdopted ? 'written' : entry.state,
    observation_id: keptId,
    unconfirmed: null,
  });
}

function isOlder({ changed_at }: LedgerEntry, ms: number): boolean {
  return Date.now() - Date.parse(changed_at) >= ms;
}
