import type { Observation } from 'fhir/r4.js';
import { FhirError } from '../../fhir/errors.ts';
import { adoptExisting } from './adopt.ts';
import { createAll } from './create.ts';
import type { LedgerSession } from './ledger-session.ts';
import { planSync } from './plan.ts';
import { settleUnconfirmed } from './unconfirmed.ts';
import { amendEntry, retractEntry } from './update.ts';

/** What the server failed to do. Some servers take new Observations and no changes to them. */
export interface Failures {
  create?: FhirError;
  other?: FhirError;
}

/** Makes the chart hold the wanted Observations and no others of Gleaner's. */
export async function reconcile(
  session: LedgerSession,
  wanted: ReadonlyMap<string, Observation>,
): Promise<Failures> {
  const failures: Failures = {};
  const noteAs =
    (step: keyof Failures) =>
    (error: unknown): undefined => {
      if (!(error instanceof FhirError)) throw error;
      failures[step] ??= error;
    };

  const resend = (await settleUnconfirmed(session, wanted).catch(noteAs('other'))) ?? [];
  const isChartKnown = await adoptExisting(session, planSync(wanted, session.entries).create).then(
    () => true,
    noteAs('other'),
  );
  const plan = planSync(wanted, session.entries);
  // A wrong value is worse than a missing one, so it goes first, and no other failure stops it.
  for (const entry of plan.retract) await retractEntry(session, entry).catch(noteAs('other'));
  for (const item of plan.amend) await amendEntry(session, item).catch(noteAs('other'));
  await session.forget(...plan.forget);
  const missing = isChartKnown ? planSync(wanted, session.entries).create : [];
  await createAll(session, [...missing, ...resend]).catch(noteAs('create'));
  return failures;
}
