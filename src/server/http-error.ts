import type { ErrorRequestHandler } from 'express';
import type { z } from 'zod';
import { FhirError } from '../fhir/errors.ts';
import type { Logger } from '../runtime/log.ts';

/** A refusal. Its message goes to the caller, so it names the cause and repeats no input. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

interface ExpressError {
  readonly type?: string;
  readonly status?: number;
  readonly limit?: number;
}

const MAX_PROBLEMS = 5;

/** Gives the parsed input, or throws a 400 that names each wrong field. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { error = result.error } = schema.safeParse(input, { reportInput: true });
  const problems = error.issues.slice(0, MAX_PROBLEMS).map((issue) => {
    const field = issue.path.join('.') || 'The body';
    return issue.input === undefined ? `${field} is missing.` : `${field}: ${issue.message}.`;
  });
  throw new HttpError(400, problems.join(' '));
}

/** Answers `{"error": message}`. */
export function sendErrors(log: Logger): ErrorRequestHandler {
  return (error: unknown, _request, response, _next) => {
    const refusal = error instanceof HttpError ? error : requestFault(error);
    if (!refusal) log.error({ err: error }, 'A request failed');
    if (response.headersSent) {
      response.destroy();
      return;
    }
    const message = refusal?.message ?? 'Gleaner failed on this request; its log has the cause.';
    response.status(refusal?.status ?? 500).json({ error: message });
  };
}

/** Express's own messages quote the request, so these replace them. */
function requestFault(error: unknown): HttpError | undefined {
  const { type, status = 500, limit = 0 } = error as ExpressError;
  // The status on a `FhirError` judges Gleaner's request, not the caller's.
  if (error instanceof FhirError || status < 400 || status >= 500) return undefined;
  const messages: Record<string, string> = {
    'entity.parse.failed': 'The body is not valid JSON.',
    'entity.too.large': `The body is larger than the limit of ${Math.ceil(limit / 2 ** 20)} MB.`,
    'charset.unsupported': 'The body must be in UTF-8.',
    'encoding.unsupported': 'The Content-Encoding must be gzip, deflate or br.',
  };
  return new HttpError(status, messages[type ?? ''] ?? 'The URL or the body is malformed.');
}
