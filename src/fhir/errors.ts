export type FhirFailure =
  /** 404. */
  | 'not-found'
  /** 410: the resource was deleted. */
  | 'gone'
  /** 401, or no token could be had. */
  | 'unauthorized'
  /** 403. */
  | 'forbidden'
  /** 405 or 501: the server does not offer this. */
  | 'unsupported'
  /** 409 or 412. */
  | 'conflict'
  /** Any other 4xx: the server understood, and refused this request. */
  | 'rejected'
  /** Throttled, timed out, dropped or 5xx, and a later try may pass. Nothing was changed. */
  | 'unavailable'
  /** A write went out and no clear answer came back, so it may have been saved. */
  | 'uncertain'
  /** The URL is malformed or leads to a host that is not listed. Nothing was sent. */
  | 'blocked'
  | 'too-large'
  /** The reply is not what was asked for, such as an OperationOutcome in place of a Binary. */
  | 'malformed';

/** The message is safe to log: it holds no query, id, token or text from the server. */
export class FhirError extends Error {
  override readonly name = 'FhirError';
  readonly failure: FhirFailure;
  readonly status: number | undefined;
  /** How long the server asked to be left alone. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: FhirFailure, message: string, status?: number, retryAfterMs?: number) {
    super(message);
    this.failure = failure;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

export function failedAs(error: unknown, ...failures: FhirFailure[]): error is FhirError {
  return error instanceof FhirError && failures.includes(error.failure);
}
