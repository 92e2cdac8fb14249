import { getStatus, OperationOutcomeError } from '@medplum/core';
import type { ErrorRequestHandler, Response } from 'express';

export const FHIR_JSON = 'application/fhir+json';

export function sendFhir(response: Response, status: number, resource: object): void {
  response.status(status).type(FHIR_JSON).json(resource);
}

/** Express's body parsers put the status on their errors, and Medplum an outcome on its own. */
export const sendOutcome: ErrorRequestHandler = (
  error: Error & { status?: number },
  _request,
  response,
  _next,
) => {
  if (error instanceof OperationOutcomeError) {
    sendFhir(response, getStatus(error.outcome), error.outcome);
    return;
  }
  const code = error.status === undefined ? 'exception' : 'invalid';
  sendFhir(response, error.status ?? 500, {
    resourceType: 'OperationOutcome',
    issue: [{ severity: 'error', code, details: { text: error.message } }],
  });
};
