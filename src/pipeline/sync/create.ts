import type { Saved } from '../../fhir/client.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import { contentHash, saysTheSame } from '../../fhir/observations/identity.ts';
import { createOne, createTogether } from './chart-writer.ts';
import type { LedgerSession } from './ledger-session.ts';
import { copiesOf, searchByCode } from './look-up.ts';
import type { Wanted } from './plan.ts';

/** A new or restored store meets a chart that already holds Gleaner's Observations. */
export async function adoptExisting(
  session: LedgerSession,
  missing: readonly Wanted[],
): Promise<void> {
  if (missing.length === 0) return;
  const found = await searchByCode(
    session.fhir,
    session.patientId,
    missing.map(({ observation }) => observation),
  ).catch((error: unknown) => {
    // A server that will not say leaves the ledger as the only record.
    if (failedAs(error, 'forbidden', 'rejected', 'unsupported')) return [];
    throw error;
  });
  for (const { identifier, observation } of missing) {
    const unclaimed = found.filter(
      ({ id }) => !session.entries.some((entry) => entry.observation_id === id),
    );
    const copies = copiesOf(observation, unclaimed);
    const copy = copies.find(({ status }) => status !== 'entered-in-error') ?? copies[0];
    if (!copy) continue;
    await session.set(identifier, {
      state: copy.status === 'entered-in-error' ? 'withdrawn' : 'written',
      observation_id: copy.id,
      content_hash: saysTheSame(copy, observation) ? contentHash(observation) : '',
    });
  }
}

export async function createAll(session: LedgerSession, items: readonly Wanted[]): Promise<void> {
  if (items.length === 0) return;
  const offered = await session.fhir.capabilities();
  if (offered.transaction) {
    const observations = items.map(({ observation }) => observation);
    try {
      return await send(session, items, () => createTogether(session.fhir, offered, observations));
    } catch (error) {
      // Sent one by one, a bad entry or a missing scope for Provenance stops nothing else.
      if (!failedAs(error, 'rejected', 'conflict', 'forbidden', 'unsupported', 'not-found'))
        throw error;
    }
  }
  for (const item of items) {
    try {
      await send(session, [item], async () => [
        await createOne(session.fhir, offered, item.observation),
      ]);
    } catch (error) {
      if (!failedAs(error, 'rejected', 'conflict')) throw error;
      await session.set(item.identifier, {
        state: 'rejected',
        content_hash: contentHash(item.observation),
      });
    }
  }
}

/** The ledger says "sending" before anything goes out, so that no crash can hide a write. */
async function send(
  session: LedgerSession,
  items: readonly Wanted[],
  request: () => Promise<Saved[]>,
): Promise<void> {
  const isResend = ({ identifier }: Wanted): boolean =>
    session.get(identifier)?.state === 'sending';
  const resent = new Set(items.filter(isResend));
  for (const { identifier, observation } of items) {
    await session.set(identifier, {
      state: 'sending',
      content_hash: contentHash(observation),
      unconfirmed: JSON.stringify(observation),
    });
  }
  let saved: Saved[];
  try {
    saved = await request();
  } catch (error) {
    const isUncertain = !(error instanceof FhirError) || failedAs(error, 'uncertain', 'malformed');
    for (const item of items) {
      // The wait for a lost write to settle counts from now.
      await (isUncertain || resent.has(item)
        ? session.set(item.identifier, {})
        : session.forget(item.identifier));
    }
    if (failedAs(error, 'uncertain', 'malformed')) return;
    throw error;
  }
  for (const [index, item] of items.entries()) {
    const confirmed = resent.has(item) ? {} : { unconfirmed: null };
    await session.set(item.identifier, {
      state: 'written',
      observation_id: saved[index]?.id,
      ...confirmed,
    });
    session.count('created');
  }
}
