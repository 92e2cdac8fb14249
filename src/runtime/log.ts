import { pino, type DestinationStream, type Logger } from 'pino';
import type { Settings } from './settings.ts';

export type { Logger } from 'pino';

/** Errors whose messages we write. Those of JSON.parse, drivers and libraries quote data. */
const SAFE_TO_QUOTE = new Set(['FhirError', 'UnreadableError', 'SettingsError']);
const IDENTIFIER = /^[\w.-]{1,64}$/;
const MAX_CAUSES = 3;

export interface LoggedError {
  readonly type: string;
  readonly message?: string;
  readonly code?: string;
  readonly stack?: readonly string[];
  readonly cause?: LoggedError;
}

/** JSON lines on standard error, which leaves standard output to a command's results. */
export function createLogger(
  level: Settings['logLevel'],
  destination: DestinationStream = process.stderr,
): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
      hooks: {
        logMethod(parameters, write) {
          // Given no message, pino would use the error's own.
          const [first, message] = parameters;
          if (typeof first === 'object' && message === undefined) write.call(this, first, '');
          else write.apply(this, parameters);
        },
      },
    },
    destination,
  );
}

/** What may be logged of an error: its class, code and stack frames. */
export function describeError(error: unknown, depth = 0): LoggedError {
  if (typeof error !== 'object' || error === null) return { type: typeof error };
  const { name, message, stack, cause, code } = error as Record<string, unknown>;
  const text = typeof message === 'string' ? message : '';
  return {
    type: identifier(name) ?? 'Error',
    message: SAFE_TO_QUOTE.has(String(name)) ? text : undefined,
    code: identifier(code),
    stack: typeof stack === 'string' ? framesOf(stack, text) : undefined,
    cause: cause && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  };
}

function identifier(value: unknown): string | undefined {
  return typeof value === 'string' && IDENTIFIER.test(value) ? value : undefined;
}

/** The message goes first, since a line of quoted text can look like a frame. */
function framesOf(stack: string, message: string): string[] {
  return stack
    .replace(message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at ') && /:\d+:\d+\)?$/.test(line))
    .map((line) => line.trim());
}
