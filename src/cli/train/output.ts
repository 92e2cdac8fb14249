import {
  accessSync,
  constants,
  existsSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { isModelFile } from '../../learn/model-file.ts';
import { UsageError } from '../errors.ts';

/** A model lists the words of patients' texts. */
const OWNER_ONLY = 0o600;

/** Refuses, before the work begins, a path that cannot or should not be written. */
export function checkOutput(path: string, force: boolean): void {
  const refuse = (problem: string): never => {
    throw new UsageError(`${path} ${problem}`);
  };
  const existing = attempt(path, () => {
    accessSync(dirname(path), constants.W_OK);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  });
  if (existing === undefined) return;
  if (!isModelFile(existing)) refuse('exists and is not a model. Name another file with --out.');
  if (!force) refuse('exists. Name another file with --out, or replace it with --force.');
}

/** A service that starts meanwhile reads the old model or the new one, never half of either. */
export function writeModel(path: string, content: string): void {
  const partial = `${path}.${process.pid}.partial`;
  attempt(path, () => {
    writeFileSync(partial, content, { mode: OWNER_ONLY });
    renameSync(partial, path);
  });
}

function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const reason = code === 'ENOENT' ? 'its folder does not exist' : code;
    throw new UsageError(`${path} cannot be written (${reason}).`, { cause });
  }
}
