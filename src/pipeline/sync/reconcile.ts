import type { Observation } from 'fhir/r4.js';
import { failedAs } from '../../fhir/errors.ts';
import { contentHash, ownIdentifier } from '../../fhir/observations/identity.ts';
import { asAmended } from '../../fhir/observations/index.ts';
import type { LedgerEntry } from '../../store/ledger.ts';
import { readWritten, replace, retract } from './chart-writer.ts';
import { adoptExisting, createAll } from './create.ts';
import type { LedgerSession } from './ledger-session.ts';
import { planSync, type SyncPlan } from './plan.ts';
import { settleUnconfirmed } from './unconfirmed.ts';

/** Makes the chart hold the wanted Observations and no others of Gleaner's. */
export async function reconcile(
  session: LedgerSession,
  wanted: ReadonlyMap<string, Observation>,
): Promise<void> {
  const resend = await settleUnconfirmed(session, wanted);
  await adoptExisting(session, planSync(wanted, session.entries).create);
  const plan = planSync(wanted, session.entries);
  // A wrong value is worse than a missing one, so it goes first.
  const outcomes = [
    ...(await Promise.allSettled(plan.retract.map((entry) => retractEntry(session, entry)))),
    ...(await Promise.allSettled(plan.amend.map((item) => amendEntry(session, item)))),
  ];
  await createAll(session, [...plan.create, ...resend]);
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
}

async function retractEntry(session: LedgerSession, entry: LedgerEntry): Promise<void> {
  const current = await readOwn(session, entry);
  if (current && current.status !== 'entered-in-error') {
    // Were the reply lost and the value wanted again, this tells our retraction from a person's.
    await session.set(entry.identifier, { content_hash: '' });
    await retract(session.fhir, current);
    session.count('retracted');
  }
  await session.set(entry.identifier, { state: 'withdrawn' });
}

async function amendEntry(session: LedgerSession, item: SyncPlan['amend'][number]): Promise<void> {
  const { identifier, observation, entry } = item;
  const current = await readOwn(session, entry);
  const written = { state: 'written', content_hash: contentHash(observation) } as const;
  // What a person deleted or struck out of the chart is not put back.
  const isStruck =
    current?.status === 'entered-in-error' &&
    entry.state === 'written' &&
    entry.content_hash !== '';
  if (!current || isStruck) return session.set(identifier, written);
  try {
    await replace(session.fhir, current, asAmended(observation));
    session.count('amended');
    await session.set(identifier, written);
  } catch (error) {
    if (!failedAs(error, 'rejected')) throw error;
    await session.set(identifier, { ...written, state: 'rejected' });
  }
}

/** A server that was reset can give one of the ledger's ids to someone else's Observation. */
async function readOwn(
  session: LedgerSession,
  entry: LedgerEntry,
): Promise<Observation | undefined> {
  const current = await readWritten(session.fhir, entry.observation_id ?? '', session.patientId);
  const isAnothers = current && (ownIdentifier(current) ?? entry.identifier) !== entry.identifier;
  return isAnothers ? undefined : current;
}
