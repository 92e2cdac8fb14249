// Before an update goes out its entry is marked in doubt, since the reply may be lost.
import type { Observation } from 'fhir/r4.js';
import { failedAs } from '../../fhir/errors.ts';
import {
  claimHash,
  isOwnObservation,
  ownIdentifier,
  saysTheSame,
} from '../../fhir/observations/identity.ts';
import type { LedgerEntry } from '../../store/ledger.ts';
import { amend, isRetracted, readWritten, retract } from './chart-writer.ts';
import { hashesOf, IN_DOUBT, type LedgerSession } from './ledger-session.ts';
import type { Amendment } from './plan.ts';

export async function retractEntry(session: LedgerSession, entry: LedgerEntry): Promise<void> {
  const { identifier } = entry;
  const current = await readOwn(session, entry);
  if (!current || isStruck(entry, current)) return session.set({ identifier, state: 'struck' });
  if (!isRetracted(current)) {
    await session.set({ identifier, state: 'written', content_hash: IN_DOUBT });
    await retract(session.fhir, current);
    session.count('retracted');
  }
  await session.set({ identifier, state: 'withdrawn' });
}

export async function amendEntry(session: LedgerSession, item: Amendment): Promise<void> {
  const { identifier, observation, entry } = item;
  const settled = { identifier, ...hashesOf(observation) };
  const current = await readOwn(session, entry, observation);
  // What a person took out of the chart is not put back, though a different value may follow it.
  if (!current && settled.claim_hash !== entry.claim_hash) return session.forget(identifier);
  if (!current || (isStruck(entry, current) && saysTheSame(current, observation))) {
    return session.set({ ...settled, state: 'struck' });
  }
  await session.set({ identifier, state: 'written', content_hash: IN_DOUBT });
  try {
    await amend(session.fhir, current, observation);
  } catch (error) {
    if (!failedAs(error, 'rejected')) throw error;
    if (!isRetracted(current) && !saysTheSame(current, observation)) {
      await retract(session.fhir, current);
      session.count('retracted');
    }
    return session.set({ ...settled, state: 'rejected', claim_hash: claimHash(current) });
  }
  session.count('amended');
  await session.set({ ...settled, state: 'written' });
}

/** Retracted, and not by Gleaner. */
function isStruck({ state, content_hash }: LedgerEntry, current: Observation): boolean {
  const wasStanding = state === 'written' && content_hash !== IN_DOUBT;
  return isRetracted(current) && (state === 'struck' || wasStanding);
}

/** A server that was reset can give one of the ledger's ids to someone else's Observation. */
async function readOwn(
  session: LedgerSession,
  entry: LedgerEntry,
  wanted?: Observation,
): Promise<Observation | undefined> {
  const current = await readWritten(session.fhir, entry.observation_id ?? '', session.patientId);
  if (!current) return undefined;
  const identifier = ownIdentifier(current);
  if (identifier) return identifier === entry.identifier ? current : undefined;
  // Where a server drops every mark, the id and the value together must do.
  const saysWhatWasSent =
    claimHash(current) === entry.claim_hash || (wanted && saysTheSame(current, wanted));
  return saysWhatWasSent || isOwnObservation(current) ? current : undefined;
}
