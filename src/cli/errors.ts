export const EXIT = { done: 0, inputFailed: 1, wrongCall: 2 } as const;

/** A wrong call or configuration. The command prints the message alone and exits with 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Matched by name, so that the entry point loads none of the modules that throw them. */
const WRONG_CALL_ERRORS = new Set(['UsageError', 'ModelFileError', 'SettingsError']);

export function isWrongCall(error: unknown): error is Error {
  return error instanceof Error && WRONG_CALL_ERRORS.has(error.name);
}
