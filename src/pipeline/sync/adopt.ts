import type { Observation } from 'fhir/r4.js';
import { claimHash, saysTheSame } from '../../fhir/observations/identity.ts';
import { isRetracted, retract } from './chart-writer.ts';
import { hashesOf, IN_DOUBT, type LedgerSession } from './ledger-session.ts';
import { copiesOf, searchByCode } from './look-up.ts';
import type { Wanted } from './plan.ts';

/** A new or restored store meets a chart that already holds Gleaner's Observations. */
export async function adoptExisting(
  session: LedgerSession,
  missing: readonly Wanted[],
): Promise<void> {
  if (missing.length === 0) return;
  const wanted = missing.map(({ observation }) => observation);
  // A server that will not say leaves the ledger as the only record.
  const found = (await searchByCode(session.fhir, session.patientId, wanted)) ?? [];
  for (const { identifier, observation } of missing) {
    const [copy, ...spares] = copiesOf(observation, session.unclaimed(found));
    if (!copy) continue;
    const doubt = { content_hash: IN_DOUBT, claim_hash: claimHash(copy) };
    await session.set({
      identifier,
      // There is no telling who retracted it, and a missing value is the lesser harm.
      state: isRetracted(copy) ? 'struck' : 'written',
      observation_id: copy.id,
      // Should retracting a spare fail, the second look tries again.
      unconfirmed: spares.every(isRetracted) ? null : JSON.stringify(observation),
      ...(saysTheSame(copy, observation) ? hashesOf(observation) : doubt),
    });
    await retractSpares(session, spares);
  }
}

export async function retractSpares(
  session: LedgerSession,
  spares: readonly Observation[],
): Promise<void> {
  for (const spare of spares) {
    if (isRetracted(spare)) continue;
    await retract(session.fhir, spare);
    session.count('retracted');
  }
}
