import type { Selectable } from 'kysely';
import { groupCommit, inBatches, instantIn } from './batches.ts';
import type { AuditRow, Database } from './tables.ts';

export interface AuditEvent {
  /** A user such as "Practitioner/7", with the issuer that vouched for them. */
  readonly actor: string;
  readonly action: string;
  readonly patientId?: string;
  /** Names and ids only, never text from a chart. */
  readonly detail?: string;
  /** The card that was shown, which feedback will later name. */
  readonly card?: { readonly id: string; readonly topic: string };
}

/** Resolves once the event is stored, so that nothing is shown without a trace. */
export type Audit = (event: AuditEvent) => Promise<void>;

export function createAudit(db: Database): Audit {
  return groupCommit((events: AuditEvent[]) =>
    db.transaction().execute((trx) => saveEvents(trx, events)),
  );
}

export async function* readAudit(
  db: Database,
  { patientId, since }: { readonly patientId?: string; readonly since?: string },
): AsyncGenerator<Selectable<AuditRow>> {
  let query = db.selectFrom('audit').selectAll().orderBy('id').limit(1000);
  if (patientId) query = query.where('patient_id', '=', patientId);
  if (since) query = query.where('at', '>=', since);
  for (let after = 0; ;) {
    const rows = await query.where('id', '>', after).execute();
    const last = rows.at(-1);
    if (!last) return;
    yield* rows;
    after = last.id;
  }
}

async function saveEvents(db: Database, all: readonly AuditEvent[]): Promise<void> {
  const at = instantIn(0);
  for (const events of inBatches(all)) {
    const rows = events.map(({ actor, action, patientId, detail }) => ({
      at,
      actor,
      action,
      patient_id: patientId ?? null,
      detail: detail ?? null,
    }));
    await db.insertInto('audit').values(rows).execute();
    const cards = events.flatMap(({ card, patientId }) =>
      card && patientId ? { ...card, patient_id: patientId, shown_at: at } : [],
    );
    if (cards.length > 0) await db.insertInto('cards').values(cards).execute();
  }
}
