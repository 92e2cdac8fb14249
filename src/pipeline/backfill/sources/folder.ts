import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { inflated } from '../../../fhir/export/inflate.ts';
import { SettingsError } from '../../../runtime/settings.ts';
import { RESOURCE_TYPES } from '../lists.ts';

export interface DiskFile {
  /** Relative to the folder. */
  readonly name: string;
  readonly path: string;
  readonly bytes: number;
  readonly changedAt: number;
}

export interface Folder {
  readonly root: string;
  /** In the order in which they are best read. */
  readonly files: readonly DiskFile[];
}

const NDJSON = /\.(?:ndjson|jsonl)(?:\.gz)?$/i;
/** Hidden files, such as macOS's "._Patient.ndjson", and the log that export clients keep. */
const NOT_DATA = /(?:^|[/\\])(?:\.|log\.ndjson)/i;
const DELETIONS = /(?:^|[/\\])deleted[/\\._-]/i;
const READ_BYTES = 256 * 1024;

/** Takes a folder, with its subfolders, or one file. */
export async function listFolder(path: string): Promise<Folder> {
  try {
    const isFolder = (await stat(path)).isDirectory();
    const root = isFolder ? path : dirname(path);
    const names = isFolder
      ? (await readdir(path, { recursive: true })).filter(
          (name) => NDJSON.test(name) && !NOT_DATA.test(name),
        )
      : [basename(path)];
    const files: DiskFile[] = [];
    for (const name of names.sort(inReadingOrder)) {
      const stats = await stat(join(root, name));
      if (stats.isFile())
        files.push({ name, path: join(root, name), bytes: stats.size, changedAt: stats.mtimeMs });
    }
    if (files.length > 0) return { root, files };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SettingsError(
      code === 'ENOENT' ? `There is no folder ${path}.` : `Cannot read ${path} (${code}).`,
    );
  }
  throw new SettingsError(`${path} holds no .ndjson, .jsonl or .ndjson.gz file.`);
}

/** `onRead` hears of bytes on disk, so that progress is right for a compressed file too. */
export function chunksOf(
  file: DiskFile,
  onRead?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  async function* raw(): AsyncGenerator<Buffer> {
    for await (const chunk of createReadStream(file.path, { highWaterMark: READ_BYTES })) {
      onRead?.((chunk as Buffer).length);
      yield chunk as Buffer;
    }
  }
  return inflated(raw());
}

/** Only a guess: each line says its own type. */
export function typeNamedIn(name: string): string | undefined {
  const words = basename(name).split(/[^A-Za-z]+/);
  return RESOURCE_TYPES.find((type) => words.includes(type));
}

/** Several exports in dated subfolders are read one after another, each ending with its deletions. */
function inReadingOrder(a: string, b: string): number {
  const compare = (x: string, y: string): number => x.localeCompare(y, 'en', { numeric: true });
  return compare(exportOf(a), exportOf(b)) || rankOf(a) - rankOf(b) || compare(a, b);
}

function exportOf(name: string): string {
  return dirname(name.replace(/(?<=^|[/\\])deleted[/\\]/i, ''));
}

function rankOf(name: string): number {
  if (DELETIONS.test(name)) return RESOURCE_TYPES.length + 1;
  const type = typeNamedIn(name);
  return type ? RESOURCE_TYPES.indexOf(type) : RESOURCE_TYPES.length;
}
