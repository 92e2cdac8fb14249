import {
  closeSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { LINE_FEED, readFileChunks, type Blocks } from '../../../formats/table/blocks.ts';

export const STANDARD_INPUT = '-';

export interface Input {
  readonly path: string;
  /** Absent for a pipe. */
  readonly size?: number;
  readonly problem?: string;
}

/** Hidden files, and what Office and Windows leave in a folder. */
const CLUTTER = /^(?:\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)/i;
const CHUNK_BYTES = 256 * 1024;
const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'The file does not exist.',
  EACCES: 'Permission to read it is denied.',
};

/** Each path in the order given, and a folder's files in the order of their names. */
export function listInputs(paths: readonly string[]): Input[] {
  const output = fstatSync(process.stdout.fd);
  return paths.flatMap((path): Input[] => {
    try {
      if (path === STANDARD_INPUT) return [{ path }];
      const stats = statSync(path);
      if (!stats.isDirectory()) return [{ path, size: stats.isFile() ? stats.size : undefined }];
      const files = listFolder(path, output);
      return files.length > 0 ? files : [{ path, problem: 'The folder holds no files.' }];
    } catch (error) {
      return [{ path, problem: fileProblem(error) }];
    }
  });
}

export async function* chunksOf({ path, size }: Input): Blocks {
  if (size !== undefined) yield* readRegularFile(path, Math.min(size || CHUNK_BYTES, CHUNK_BYTES));
  else yield* path === STANDARD_INPUT ? process.stdin : readFileChunks(path);
}

/** The command has nothing else to do meanwhile, and a stream costs more than reading a note. */
function* readRegularFile(path: string, chunkBytes: number): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (let position = 0; ;) {
      const chunk = Buffer.allocUnsafe(chunkBytes);
      const length = readSync(file, chunk, { position });
      if (length === 0) return;
      // To read the start of a line again costs less than to join two chunks.
      const end = (length === chunkBytes && chunk.lastIndexOf(LINE_FEED) + 1) || length;
      position += end;
      yield chunk.subarray(0, end);
    }
  } finally {
    closeSync(file);
  }
}

/** Rethrows an error that is not the file system's. */
export function fileProblem(error: unknown): string {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (!syscall) throw error;
  return FILE_PROBLEMS[code] ?? `The file cannot be read (${code}).`;
}

function listFolder(folder: string, output: Stats): Input[] {
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    try {
      return listEntry(entry, path, output);
    } catch (error) {
      return [{ path, problem: fileProblem(error) }];
    }
  });
}

function listEntry(entry: Dirent, path: string, output: Stats): Input[] {
  if (entry.isDirectory()) return listFolder(path, output);
  const stats = statSync(path);
  // It may lead back into the folder that holds it.
  if (stats.isDirectory())
    return [{ path, problem: 'A link to a folder is read only when named.' }];
  // "gleaner extract . > findings.csv" must not read its own output.
  const isOutput = stats.ino === output.ino && stats.dev === output.dev;
  return stats.isFile() && !isOutput ? [{ path, size: stats.size }] : [];
}
