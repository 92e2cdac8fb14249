import type { Saved } from '../../fhir/client.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import { createOne, createTogether } from './chart-writer.ts';
import { hashesOf, IN_DOUBT, type EntryChange, type LedgerSession } from './ledger-session.ts';
import type { Wanted } from './plan.ts';

export async function createAll(session: LedgerSession, items: readonly Wanted[]): Promise<void> {
  if (items.length === 0) return;
  const offered = await session.fhir.capabilities();
  if (offered.transaction) {
    const observations = items.map(({ observation }) => observation);
    try {
      return await send(session, items, () => createTogether(session.fhir, offered, observations));
    } catch (error) {
      // Sent one by one, a bad entry or a missing scope for Provenance stops nothing else.
      if (!failedAs(error, 'rejected', 'conflict', 'forbidden', 'unsupported', 'not-found')) {
        throw error;
      }
    }
  }
  for (const item of items) {
    const { identifier, observation } = item;
    try {
      await send(session, [item], async () => [
        await createOne(session.fhir, offered, observation),
      ]);
    } catch (error) {
      if (!isRejection(error)) throw error;
      await session.set({ identifier, state: 'rejected', ...hashesOf(observation) });
    }
  }
}

/** 412 is a condition with several matches, whereas 409 is a clash that passes. */
function isRejection(error: unknown): boolean {
  return failedAs(error, 'rejected') || (error instanceof FhirError && error.status === 412);
}

/** The ledger says "sending" before anything goes out, so that no crash can hide a write. */
async function send(
  session: LedgerSession,
  items: readonly Wanted[],
  request: () => Promise<Saved[]>,
): Promise<void> {
  const earlier = items.flatMap(({ identifier }) => session.get(identifier) ?? []);
  const fresh = items.filter(({ identifier }) => !session.get(identifier));
  await session.set(...items.map((item) => asSending(session, item)));
  let saved: Saved[];
  try {
    saved = await request();
  } catch (error) {
    if (!(error instanceof FhirError)) throw error;
    if (failedAs(error, 'uncertain', 'malformed')) {
      // The wait for a lost write to settle counts from now.
      return session.set(...items.map(({ identifier }) => ({ identifier })));
    }
    // The server did nothing, so the ledger goes back to what it was.
    await session.set(...earlier);
    await session.forget(...fresh.map(({ identifier }) => identifier));
    throw error;
  }
  await session.set(
    ...items.map(({ identifier }, index) => asWritten(session, identifier, saved[index])),
  );
  items.forEach(() => session.count('created'));
}

function asSending(session: LedgerSession, { identifier, observation }: Wanted): EntryChange {
  const earlier = session.get(identifier);
  const sends = earlier?.unconfirmed ? earlier.sends + 1 : 1;
  const hashes = hashesOf(observation);
  // The copy that is kept in the end may be an earlier one, which said something else.
  if (sends > 1 && earlier?.content_hash !== hashes.content_hash) hashes.content_hash = IN_DOUBT;
  const unconfirmed = JSON.stringify(observation);
  return { identifier, state: 'sending', ...hashes, unconfirmed, sends };
}

function asWritten(session: LedgerSession, identifier: string, saved?: Saved): EntryChange {
  const written = { identifier, state: 'written', observation_id: saved?.id ?? null } as const;
  return session.get(identifier)?.sends === 1 ? { ...written, unconfirmed: null } : written;
}
