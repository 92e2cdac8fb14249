// A create whose reply was lost may or may not be on the server.
import type { Observation } from 'fhir/r4.js';
import type { LedgerEntry } from '../../store/ledger.ts';
import { retractSpares } from './adopt.ts';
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
  // Ages are taken now, because a slow search shows the chart as it was when it began.
  const open = session.entries.flatMap((entry) => {
    const ageMs = ageOf(entry);
    if (!entry.unconfirmed || (entry.state !== 'sending' && ageMs < SECOND_LOOK_MS)) return [];
    return { entry, ageMs, sent: JSON.parse(entry.unconfirmed) as Observation };
  });
  if (open.length === 0) return [];
  const found = await lookFor(
    session,
    open.map(({ sent }) => sent),
  );
  if (!found) return [];
  const resend: Wanted[] = [];
  for (const { entry, ageMs, sent } of open) {
    const { identifier } = entry;
    const unclaimed = session.unclaimed(found);
    const [copy, ...spares] = copiesOf(sent, unclaimed);
    const observation = wanted.get(identifier);
    if (entry.observation_id) {
      await retractSpares(session, copy ? [copy, ...spares] : []);
      await session.set({ identifier, unconfirmed: null });
    } else if (copy) {
      // After more than one send, another copy may yet surface.
      const unconfirmed = entry.sends > 1 ? entry.unconfirmed : null;
      await session.set({ identifier, state: 'written', observation_id: copy.id, unconfirmed });
      session.count('created');
      await retractSpares(session, spares);
    } else if (entry.state === 'rejected') {
      await session.set({ identifier, unconfirmed: null });
    } else if (unclaimed.some((other) => isLookalike(sent, other))) {
      // It may be Gleaner's with every mark dropped, or someone else's: either way the chart has it.
      continue;
    } else if (observation) {
      if (ageMs >= settleMs(entry)) resend.push({ identifier, observation });
    } else if (ageMs >= SECOND_LOOK_MS) {
      await session.forget(identifier);
    }
  }
  return resend;
}

/** How long until the unconfirmed entries need another look. */
export function nextLookMs(entries: readonly LedgerEntry[]): number | undefined {
  const waits = entries
    .filter(({ unconfirmed }) => unconfirmed)
    .map((entry) => {
      const ageMs = ageOf(entry);
      const dueMs = entry.state === 'sending' ? settleMs(entry) : SECOND_LOOK_MS;
      // One that is still open when it was due is looked at ever more rarely.
      return ageMs < dueMs ? dueMs - ageMs : ageMs;
    });
  return waits.length > 0 ? Math.min(...waits) : undefined;
}

/** Gives nothing when the server will not be searched, since absence is then unknown. */
async function lookFor(
  session: LedgerSession,
  sent: readonly Observation[],
): Promise<Observation[] | undefined> {
  const byCode = await searchByCode(session.fhir, session.patientId, sent);
  if (!byCode) return undefined;
  const byIdentifier = await searchByIdentifier(session.fhir, session.patientId, sent);
  const found = [...byCode, ...(byIdentifier ?? [])];
  return [...new Map(found.map((observation) => [observation.id, observation])).values()];
}

/** A server that never confirms a write, and never shows it, is sent it ever more rarely. */
function settleMs({ sends }: LedgerEntry): number {
  return SETTLE_MS * 3 ** Math.max(0, sends - 2);
}

function ageOf({ changed_at }: LedgerEntry): number {
  return Date.now() - Date.parse(changed_at);
}
