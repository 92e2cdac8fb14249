import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Binary, FhirResource } from 'fhir/r4.js';
import type { Download, FhirClient } from '../../../fhir/client.ts';
import { FhirError } from '../../../fhir/errors.ts';
import { localReference, splitReference } from '../../../fhir/references.ts';
import { MAX_DOCUMENT_BYTES } from '../../../formats/index.ts';
import { openShelf, type Shelf } from '../../../store/shelf.ts';
import { fromBase64 } from '../../reading/document-text.ts';
import { piecesOf, rowsOf } from '../ndjson/lines.ts';
import type { Run } from '../run.ts';
import { chunksOf, typeNamedIn, type DiskFile, type Folder } from './folder.ts';

/** Attachments and report results from the export's own folder, or else from the server. */
export class FolderContent implements Pick<FhirClient, 'baseUrl' | 'download' | 'read'> {
  readonly baseUrl: string;
  readonly #run: Run;
  readonly #folder: Folder;
  /** By resource type. Most exports need none, so each is filled on first need. */
  readonly #shelves = new Map<string, Promise<Shelf>>();

  constructor(run: Run, folder: Folder) {
    this.baseUrl = run.fhir?.baseUrl ?? '';
    this.#run = run;
    this.#folder = folder;
  }

  async read(type: string, id: string): Promise<FhirResource> {
    return (await this.#shelved(type, id)) ?? this.#server.read(type, id);
  }

  async download(url: string, contentType?: string): Promise<Download> {
    const [type, id] = splitReference(localReference({ reference: url }, this.baseUrl) ?? '');
    const binary = type === 'Binary' ? ((await this.#shelved(type, id)) as Binary) : undefined;
    if (binary?.data) return { bytes: fromBase64(binary.data), contentType: binary.contentType };
    const bytes = await this.#fileAt(url);
    return bytes ? { bytes, contentType } : this.#server.download(url, contentType);
  }

  async close(): Promise<void> {
    for (const outcome of await Promise.allSettled(this.#shelves.values())) {
      if (outcome.status === 'fulfilled') await outcome.value.close();
    }
  }

  get #server(): FhirClient {
    if (this.#run.fhir) return this.#run.fhir;
    throw new FhirError(
      'blocked',
      'Its text is not in the export, and GLEANER_FHIR_URL is not set.',
    );
  }

  /** Export clients save attachments beside the files. Nothing outside the folder is opened. */
  async #fileAt(url: string): Promise<Buffer | undefined> {
    const root = await realpath(this.#folder.root);
    const path = await realpath(join(root, url)).catch(() => undefined);
    if (!path?.startsWith(root + sep)) return undefined;
    const stats = await stat(path);
    if (stats.size > MAX_DOCUMENT_BYTES)
      throw new FhirError('too-large', 'The attachment is too large.');
    return stats.isFile() ? readFile(path) : undefined;
  }

  async #shelved(type: string, id: string): Promise<FhirResource | undefined> {
    const shelf = this.#shelves.get(type) ?? this.#fill(type);
    this.#shelves.set(type, shelf);
    const body = await (await shelf).get(`${type}/${id}`);
    return body === undefined ? undefined : (JSON.parse(body) as FhirResource);
  }

  async #fill(type: string): Promise<Shelf> {
    const shelf = await openShelf();
    for (const file of this.#folder.files) {
      if ((typeNamedIn(file.name) ?? type) !== type) continue;
      // A file that breaks off is reported when the run comes to it.
      await this.#shelve(shelf, file, type).catch(() => {});
    }
    return shelf;
  }

  async #shelve(shelf: Shelf, file: DiskFile, type: string): Promise<void> {
    for await (const lines of rowsOf(piecesOf(chunksOf(file)))) {
      this.#run.assertGoingOn();
      const rows = lines.flatMap((row) => {
        if (row.problem !== undefined || row.cells.resourceType !== type) return [];
        return { reference: `${type}/${String(row.cells.id)}`, body: JSON.stringify(row.cells) };
      });
      await shelf.put(rows);
    }
  }
}
