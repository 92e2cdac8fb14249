import { FhirError, type FhirFailure } from '../errors.ts';

const FAILURE_BY_STATUS: Readonly<Record<number, FhirFailure>> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not-found',
  405: 'unsupported',
  408: 'unavailable',
  409: 'conflict',
  410: 'gone',
  412: 'conflict',
  429: 'unavailable',
  501: 'unsupported',
};

const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|VERIFY/;

/** A write is `uncertain` after any 5xx that a proxy could have sent for a server that saved it. */
export function failureOfStatus(status: number, headers: Headers, isWrite: boolean): FhirError {
  const turnedAway = status === 503 && headers.has('retry-after');
  const serverFault = isWrite && !turnedAway ? 'uncertain' : 'unavailable';
  const failure = FAILURE_BY_STATUS[status] ?? (status >= 500 ? serverFault : 'rejected');
  return new FhirError(failure, `The server answered ${status}.`, status, retryAfterMs(headers));
}

/** For what `fetch` throws, whose own message can hold the URL or a header. */
export function failureOfNetwork(error: unknown, isWrite: boolean): FhirError {
  const code = networkCode(error);
  if (code && NEVER_CONNECTED.test(code)) {
    return new FhirError('unavailable', `No connection could be made (${code}).`);
  }
  return interrupted(`The connection broke${code ? ` (${code})` : ''}.`, isWrite);
}

export function interrupted(message: string, isWrite: boolean): FhirError {
  return new FhirError(isWrite ? 'uncertain' : 'unavailable', message);
}

function networkCode(error: unknown): string | undefined {
  const failure = error as { code?: unknown; cause?: { code?: unknown } } | undefined;
  const code = failure?.cause?.code ?? failure?.code;
  return typeof code === 'string' && /^[A-Z_\d]{1,60}$/.test(code) ? code : undefined;
}

/** `Retry-After` is seconds or a date. A date is measured against the server's own clock. */
export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get('retry-after')?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const wait = Date.parse(value) - now;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
