import type { Insertable, Selectable } from 'kysely';
import { inOneCall, instantIn } from './batches.ts';
import { statement } from './statement.ts';
import type { AuditRow, CardRow, Database } from './tables.ts';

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

export const ERASURE = 'erase';

const insertEvents = statement((db, rows: readonly Insertable<AuditRow>[]) =>
  db.insertInto('audit').values(rows),
);
const insertCards = statement((db, rows: readonly CardRow[]) =>
  db.insertInto('cards').values(rows),
);

export function createAudit(db: Database): Audit {
  return inOneCall((events: AuditEvent[]) =>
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

/** Those of a few hundred patients who were erased at this instant or later. */
export async function findErased(
  db: Database,
  ids: readonly string[],
  since: string,
): Promise<Set<string | null>> {
  const rows = await db
    .selectFrom('audit')
    .select('patient_id')
    .where('patient_id', 'in', ids)
    .where('action', '=', ERASURE)
    .where('at', '>=', since)
    .execute();
  return new Set(rows.map((row) => row.patient_id));
}

async function saveEvents(db: Database, events: readonly AuditEvent[]): Promise<void> {
  const at = instantIn(0);
  const rows = events.map(({ actor, action, patientId, detail }) => ({
    at,
    actor,
    action,
    patient_id: patientId ?? null,
    detail: detail ?? null,
  }));
  const cards = events.flatMap(({ card, patientId }) =>
    card && patientId
      ? { id: card.id, topic: card.topic, patient_id: patientId, shown_at: at }
      : [],
  );
  await insertEvents(db, rows);
  await insertCards(db, cards);
}
