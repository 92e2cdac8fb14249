import { FhirError, type FhirFailure } from '../../fhir/errors.ts';

/** One line of the report. It is pasted into tickets, so it names no patient and no secret. */
export interface Result {
  /** A `note` is worth reading, but Gleaner can run. */
  readonly status: 'ok' | 'note' | 'FIX';
  readonly subject: string;
  readonly message: string;
}

export type Advice = Partial<Record<FhirFailure, string>>;

export const WRONG_BASE =
  'Check that GLEANER_FHIR_URL is the FHIR base, the URL before "/metadata".';

const USUAL_ADVICE: Advice = {
  unauthorized:
    'Give Gleaner credentials that the server accepts: GLEANER_CLIENT_ID with GLEANER_PRIVATE_KEY_FILE or GLEANER_CLIENT_SECRET, or GLEANER_FHIR_TOKEN.',
  unavailable: 'Check that the server is up and can be reached from this machine.',
};

export function ok(subject: string, message: string): Result {
  return { status: 'ok', subject, message };
}

export function note(subject: string, message: string): Result {
  return { status: 'note', subject, message };
}

export function fix(subject: string, message: string): Result {
  return { status: 'FIX', subject, message };
}

/** What went wrong with a request, then what to do about it. */
export function explain(error: unknown, advice: Advice = {}): string {
  if (!(error instanceof FhirError)) throw error;
  const remedy = /CERT|VERIFY/.test(error.message)
    ? "Name the site's certificate authority in NODE_EXTRA_CA_CERTS."
    : (advice[error.failure] ?? USUAL_ADVICE[error.failure]);
  return remedy ? `${error.message} ${remedy}` : error.message;
}
