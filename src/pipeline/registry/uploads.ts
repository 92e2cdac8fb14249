import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { TableError } from '../../formats/table/types.ts';
import { inBatches, instantIn } from '../../store/batches.ts';
import { addCertificates, removeFromBatch } from '../../store/registry/certificates.ts';
import type { UploadedCertificate } from '../../store/registry/certificates.ts';
import { chooseCertificateColumns, columnsOf, openCertificates } from '../certificate-rows.ts';
import type { CertificateOptions, CertificateRow } from '../certificate-rows.ts';
import type { Author } from '../corrections.ts';
import type { Gleaner } from '../gleaner.ts';
import { cellText } from '../row-cells.ts';
import { summariseCertificate } from '../summaries/certificates.ts';
import { readCertificate } from '../summaries/deaths.ts';

export { TableError };

export interface Upload extends Pick<CertificateOptions, 'dateOrder'> {
  readonly name: string;
  readonly bytes: Buffer;
}

interface UploadResult {
  readonly batch: string;
  readonly added: number;
  /** Rows that an earlier upload, or an earlier line, had given. */
  readonly repeated: number;
  /** Rows whose date is unclear, and which are stored without one. */
  readonly undated: number;
  readonly unreadable: number;
  /** The first few unreadable rows. */
  readonly problems: { line: number; problem: string }[];
}

type Listed = Pick<CertificateRow, 'date' | 'text'> & {
  reference: string;
  label: string;
  isUndated: boolean;
};

/** More than a year's deaths in the largest American state. */
const MAX_ROWS = 400_000;
const MAX_PROBLEMS = 20;
const ROWS_A_TURN = 100;
const PARSE_BYTES = 65_536;

/** Throws `TableError`, with nothing stored, when the file as a whole cannot be read. */
export async function uploadCertificates(
  { db, models, audit }: Gleaner,
  upload: Upload,
  author: Author,
): Promise<UploadResult> {
  const id = digest(upload.bytes);
  const { rows, problems, unreadable } = await listRows(upload, id);
  const detail = `batch=${id} rows=${rows.length}`;
  await audit({ actor: author.actor, action: 'registry.upload', detail });

  const batch = { id, name: upload.name, uploaded_by: author.name, uploaded_at: instantIn(0) };
  let added = 0;
  for (const some of inBatches(rows, ROWS_A_TURN)) {
    const certificates = some.map(({ reference, label, date, text }): UploadedCertificate => {
      const header = { reference, patientId: '', date, title: `Certificate ${label}` };
      const document = readCertificate(header, text, models);
      return { batchId: id, label, document, text, reviews: [] };
    });
    added += await addCertificates(db, batch, certificates, summariseCertificate);
    await nextTurn();
  }
  const undated = rows.filter(({ isUndated }) => isUndated).length;
  return { batch: id, added, repeated: rows.length - added, undated, unreadable, problems };
}

export async function removeUpload(
  { db, audit }: Gleaner,
  id: string,
  { actor }: Author,
): Promise<void> {
  await audit({ actor, action: 'registry.remove-upload', detail: `batch=${id}` });
  while (await removeFromBatch(db, id, ROWS_A_TURN)) await nextTurn();
}

async function listRows(
  { bytes, dateOrder }: Upload,
  batchId: string,
): Promise<Pick<UploadResult, 'problems' | 'unreadable'> & { rows: Listed[] }> {
  const { batches, choice } = await openCertificates(inTurns(bytes), { dateOrder });
  const rows: Listed[] = [];
  const problems: UploadResult['problems'] = [];
  let unreadable = 0;
  for await (const batch of batches) {
    for (const row of batch) {
      if (row.problem === undefined) rows.push(identify(row, batchId, choice));
      else if ((unreadable += 1) <= MAX_PROBLEMS) problems.push(row);
    }
    if (rows.length + unreadable > MAX_ROWS) {
      const limit = MAX_ROWS.toLocaleString('en-US');
      throw new TableError(`The file has more than ${limit} rows. Upload it in parts.`);
    }
  }
  if (rows.length + unreadable === 0) throw new TableError('The file holds no certificates.');
  return { rows, problems, unreadable };
}

/** A row with an id is the same certificate in any file. Without one, equal rows are two deaths. */
function identify(
  { id, line, date, text, cells }: CertificateRow,
  batchId: string,
  choice = chooseCertificateColumns(Object.keys(cells), {}),
): Listed {
  // As typed, so that choosing another order of day and month makes no second certificate.
  const typedDate = columnsOf(choice, 'date')
    .map((column) => cellText(cells[column]))
    .join('');
  const identity = id === undefined ? [batchId, line] : [id, typedDate, text];
  const reference = `Certificate/${digest(JSON.stringify(identity))}`;
  const isUndated = typedDate !== '' && !date;
  return { reference, label: id ?? `line ${line}`, date, text, isUndated };
}

async function* inTurns(bytes: Buffer): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PARSE_BYTES) {
    yield bytes.subarray(start, start + PARSE_BYTES);
    await nextTurn();
  }
}

function digest(content: Buffer | string): string {
  return hash('sha256', content, 'hex').slice(0, 24);
}
