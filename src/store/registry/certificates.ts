import type { ChartDocument, Review } from '../../clinical/record.ts';
import type { Database } from '../tables.ts';
import { insertSummaryRows, type SummaryRows } from './summaries.ts';
import type { CertificateBatchRow, CertificateRow } from './tables.ts';

/** A certificate from a file, which belongs to no patient's chart. */
export interface UploadedCertificate {
  readonly batchId: string;
  /** Its own id in the file, or its line. */
  readonly label: string;
  readonly document: ChartDocument;
  readonly text: string;
  readonly reviews: readonly Review[];
}

type Summarise = (certificate: UploadedCertificate) => SummaryRows;

/** Skips those that are stored with the same text, and gives the number of the others. */
export function addCertificates(
  db: Database,
  batch: Omit<CertificateBatchRow, 'certificates'>,
  certificates: readonly UploadedCertificate[],
  summarise: Summarise,
): Promise<number> {
  return db.transaction().execute(async (trx) => {
    await removeAmended(trx, certificates);
    const inserted = await trx
      .insertInto('certificates')
      .values(certificates.map(toUnreviewedRow))
      .onConflict((conflict) => conflict.doNothing())
      .returning('reference')
      .execute();
    if (inserted.length === 0) return 0;
    const fresh = new Set(inserted.map(({ reference }) => reference));
    const added = certificates.filter(({ document }) => fresh.delete(document.reference));
    await insertSummaryRows(trx, added.map(summarise));
    await trx
      .insertInto('certificate_batches')
      .values({ ...batch, certificates: added.length })
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet((row) => ({
          certificates: row('certificate_batches.certificates', '+', added.length),
        })),
      )
      .execute();
    return added.length;
  });
}

/** An amended certificate leaves its old batch, with the verdicts on its old words. */
async function removeAmended(
  db: Database,
  incoming: readonly UploadedCertificate[],
): Promise<void> {
  const texts = new Map(incoming.map(({ document, text }) => [document.reference, text]));
  const stored = await db
    .selectFrom('certificates')
    .selectAll()
    .where('reference', 'in', [...texts.keys()])
    .execute();
  const amended = stored.filter((row) => toCertificate(row).text !== texts.get(row.reference));
  for (const { reference, batch_id: batchId } of amended) {
    await db.deleteFrom('certificates').where('reference', '=', reference).execute();
    await deleteSummaryRows(db, [reference]);
    await db
      .updateTable('certificate_batches')
      .set((row) => ({ certificates: row('certificates', '-', 1) }))
      .where('id', '=', batchId)
      .execute();
  }
}

export async function findCertificate(
  db: Database,
  reference: string,
): Promise<UploadedCertificate | undefined> {
  const row = await db
    .selectFrom('certificates')
    .selectAll()
    .where('reference', '=', reference)
    .executeTakeFirst();
  return row && toCertificate(row);
}

export async function listReviewedCertificates(db: Database): Promise<UploadedCertificate[]> {
  const rows = await db
    .selectFrom('certificates')
    .selectAll()
    .where('reviews', 'is not', null)
    .orderBy('reference')
    .execute();
  return rows.map(toCertificate);
}

export async function listOutdatedCertificates(
  db: Database,
  extractor: string,
  limit: number,
): Promise<UploadedCertificate[]> {
  const rows = await db
    .selectFrom('certificates')
    .selectAll()
    // Two ranges can use the index, and "not equal" cannot.
    .where((where) =>
      where.or([where('extractor', '<', extractor), where('extractor', '>', extractor)]),
    )
    .limit(limit)
    .execute();
  return rows.map(toCertificate);
}

/** Stores new readings of certificates, under the verdicts that they have by now. */
export function saveReadings(
  db: Database,
  certificates: readonly UploadedCertificate[],
  summarise: Summarise,
): Promise<void> {
  // Two processes take their row locks in the same order.
  const rows = certificates
    .map(toUnreviewedRow)
    .sort((a, b) => a.reference.localeCompare(b.reference));
  return db.transaction().execute(async (trx) => {
    const saved: CertificateRow[] = [];
    for (const { reference, extractor, body } of rows) {
      const change = trx.updateTable('certificates').where('reference', '=', reference);
      saved.push(...(await change.set({ extractor, body }).returningAll().execute()));
    }
    await deleteSummaryRows(
      trx,
      rows.map(({ reference }) => reference),
    );
    await insertSummaryRows(trx, saved.map(toCertificate).map(summarise));
  });
}

export function saveCertificateReview(
  db: Database,
  review: Review,
  summarise: Summarise,
): Promise<void> {
  const { reference } = review;
  return db.transaction().execute(async (trx) => {
    const change = trx.updateTable('certificates').where('reference', '=', reference);
    // Reading by an update locks the row on both databases, so two verdicts at once both stay.
    const row = await change.set({ reference }).returningAll().executeTakeFirst();
    if (!row) return;
    const certificate = toCertificate(row);
    const reviews = [...certificate.reviews, review];
    await change.set({ reviews: JSON.stringify(reviews) }).execute();
    await deleteSummaryRows(trx, [reference]);
    await insertSummaryRows(trx, [summarise({ ...certificate, reviews })]);
  });
}

/** Newest first. */
export function listBatches(db: Database): Promise<CertificateBatchRow[]> {
  return db.selectFrom('certificate_batches').selectAll().orderBy('uploaded_at', 'desc').execute();
}

/** Takes out a part of a batch, so that no hook waits long. Gives false when nothing was left. */
export function removeFromBatch(db: Database, id: string, limit: number): Promise<boolean> {
  return db.transaction().execute(async (trx) => {
    const rows = await trx
      .selectFrom('certificates')
      .select('reference')
      .where('batch_id', '=', id)
      .limit(limit)
      .execute();
    if (rows.length === 0) {
      await trx.deleteFrom('certificate_batches').where('id', '=', id).execute();
      return false;
    }
    const references = rows.map(({ reference }) => reference);
    await trx.deleteFrom('certificates').where('reference', 'in', references).execute();
    await deleteSummaryRows(trx, references);
    return true;
  });
}

async function deleteSummaryRows(db: Database, references: readonly string[]): Promise<void> {
  for (const table of ['registry_deaths', 'registry_reviews'] as const) {
    await db.deleteFrom(table).where('reference', 'in', references).execute();
  }
}

function toUnreviewedRow({ batchId, label, document, text }: UploadedCertificate): CertificateRow {
  const { reference, extractor = '' } = document;
  const body = JSON.stringify({ label, document, text });
  return { reference, batch_id: batchId, extractor, body, reviews: null };
}

function toCertificate({ batch_id: batchId, body, reviews }: CertificateRow): UploadedCertificate {
  const read = JSON.parse(body) as Pick<UploadedCertificate, 'label' | 'document' | 'text'>;
  return { ...read, batchId, reviews: JSON.parse(reviews ?? '[]') as Review[] };
}
