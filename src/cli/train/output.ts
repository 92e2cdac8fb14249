import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isModelFile } from '../../learn/model-file.ts';
import { UsageError } from '../errors.ts';
import { alreadyExists, unwritable } from '../output-file.ts';

/** Refuses, before the work begins, a path that cannot or should not be written. */
export function checkOutput(path: string, force: boolean): void {
  const existing = readExisting(path);
  if (existing === undefined) return;
  if (!isModelFile(existing)) {
    throw new UsageError(`${path} exists and is not a model. Name another file with --out.`);
  }
  if (!force) throw alreadyExists(path);
}

function readExisting(path: string): string | undefined {
  try {
    accessSync(dirname(path), constants.W_OK);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  } catch (error) {
    throw unwritable(path, error);
  }
}
