import { CorrectionError } from '../../pipeline/correction-values.ts';
import { HttpError } from '../http-error.ts';

const STATUS = { invalid: 422, 'not-found': 404, changed: 409 };

/** For `.catch`: makes a refused correction the caller's answer. */
export function refuseCorrection(error: unknown): never {
  throw error instanceof CorrectionError
    ? new HttpError(STATUS[error.reason], error.message)
    : error;
}
