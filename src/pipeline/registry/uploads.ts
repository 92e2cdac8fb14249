import { setImmediate as nextTurn } from 'node:timers/promises';
import { TableError } from '../../formats/table/types.ts';
import { inBatches, instantIn } from '../../store/batches.ts';
import { addCertificates, removeFromBatch } from '../../store/registry/certificates.ts';
import type { UploadedCertificate } from '../../store/registry/certificates.ts';
import { openCertificates } from '../certificate-rows.ts';
import type { CertificateOptions, CertificateRow } from '../certificate-rows.ts';
import type { Author } from '../corrections.ts';
import type { Gleaner } from '../gleaner.ts';
import { summariseCertificate } from '../summaries/certificates.ts';
import { readCertificate } from '../summaries/deaths.ts';
import { createIdentifier, digest, type Identity } from './upload-identity.ts';

export { TableError };

export interface Upload extends Pick<CertificateOptions, 'dateOrder'> {
  readonly name: string;
  readonly bytes: Buffer;
}

interface UploadResult {
  readonly batch: string;
  /** New certificates, and those that amend a stored one. */
  readonly added: number;
  /** Rows that an earlier upload, or an earlier line, had given. */
  readonly repeated: number;
  /** Rows whose date is unclear, and which are stored without one. */
  readonly undated: number;
  readonly unreadable: number;
  /** The first few unreadable rows. */
  readonly problems: { line: number; problem: string }[];
}

type Listed = Pick<CertificateRow, 'line' | 'date' | 'text'> & {
  readonly label: string;
} & Identity;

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
  const identify = createIdentifier(batchId, choice);
  const rows: Listed[] = [];
  const firstOfDeath = new Map<string, Listed>();
  const problems: UploadResult['problems'] = [];
  let unreadable = 0;

  function refuse(line: number, problem: string): void {
    unreadable += 1;
    if (problems.length < MAX_PROBLEMS) problems.push({ line, problem });
  }

  function list(row: CertificateRow): void {
    const { id, line, date, text } = row;
    const listed = { ...identify(row), label: id ?? `line ${line}`, line, date, text };
    const first = firstOfDeath.get(listed.reference) ?? listed;
    firstOfDeath.set(listed.reference, first);
    if (first.text === text) rows.push(listed);
    else refuse(line, `Line ${first.line} has the same id and date, and other causes.`);
  }

  for await (const batch of batches) {
    for (const row of batch) {
      if (row.problem === undefined) list(row);
      else refuse(row.line, row.problem);
    }
    if (rows.length + unreadable > MAX_ROWS) {
      const limit = MAX_ROWS.toLocaleString('en-US');
      throw new TableError(`The file has more than ${limit} rows. Upload it in parts.`);
    }
  }
  if (rows.length + unreadable === 0) throw new TableError('The file holds no certificates.');
  return { rows, problems, unreadable };
}

async function* inTurns(bytes: Buffer): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PARSE_BYTES) {
    yield bytes.subarray(start, start + PARSE_BYTES);
    await nextTurn();
  }
}
