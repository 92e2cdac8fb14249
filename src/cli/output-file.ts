import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { UsageError } from './errors.ts';

/** Exports and models hold the words of patients' texts. */
const OWNER_ONLY = 0o600;

/** The file appears whole or not at all, so a reader never meets half of it. */
export async function writeWhole(
  path: string,
  text: AsyncIterable<string> | readonly string[],
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(text, createWriteStream(partial, { mode: OWNER_ONLY }));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { path: failedPath, syscall } = error as NodeJS.ErrnoException;
    // Anything else is the failure of what gives the text.
    throw failedPath === partial || syscall === 'write' ? unwritable(path, error) : error;
  }
}

export function unwritable(path: string, cause: unknown): UsageError {
  const { code } = cause as NodeJS.ErrnoException;
  const reason = code === 'ENOENT' ? 'its folder does not exist' : code;
  return new UsageError(`${path} cannot be written (${reason}).`, { cause });
}

export function alreadyExists(path: string): UsageError {
  return new UsageError(
    `${path} exists. Name another file with --out, or replace it with --force.`,
  );
}
