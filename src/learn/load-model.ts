import { readFileSync } from 'node:fs';
import type { Classifier, LearningTask } from './classifier.ts';
import { ModelFileError, parseModelFile } from './model-file.ts';
import { toClassifier } from './model.ts';

export interface Model<Label extends string> extends Classifier<Label> {
  /** Changes whenever the model's file does. */
  readonly fingerprint: string;
}

const FINGERPRINT_LENGTH = 8;

export function fingerprintOf(content: string | Uint8Array): string {
  // Loaded here, so that a command that needs no fingerprint starts without it.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return createHash('sha256').update(content).digest('hex').slice(0, FINGERPRINT_LENGTH);
}

/** Reads and checks the file at once, and throws `ModelFileError` if it does not suit the task. */
export function loadModel<Label extends string>(
  task: LearningTask<Label>,
  path: string,
): Model<Label> {
  const content = readModelFile(path);
  let fingerprint: string | undefined;
  return {
    ...toClassifier(task, parseModelFile(task, content, path)),
    get fingerprint() {
      return (fingerprint ??= fingerprintOf(content));
    },
  };
}

/** Most documents never reach a given classifier, so its file is read on first use. */
export function loadModelLazily<Label extends string>(
  task: LearningTask<Label>,
  path: string,
): Model<Label> {
  let model: Model<Label> | undefined;
  const loaded = (): Model<Label> => (model ??= loadModel(task, path));
  return {
    classify: (text) => loaded().classify(text),
    get fingerprint() {
      return loaded().fingerprint;
    },
  };
}

export function readModelFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const problem = code === 'ENOENT' ? 'does not exist.' : `cannot be read (${code}).`;
    throw new ModelFileError(path, problem, { cause });
  }
}
