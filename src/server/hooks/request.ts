// https://cds-hooks.hl7.org/2.0/#calling-a-cds-service
import { z } from 'zod';
import { isResourceId } from '../../fhir/references.ts';
import { baseUrl } from '../../runtime/settings-values.ts';
import { HttpError, parseInput } from '../http-error.ts';

const MAX_NAME_LENGTH = 512;

const patientId = z
  .string()
  .transform((id) => id.replace(/^Patient\//, ''))
  .refine(isResourceId, 'Expected a FHIR id');

const concept = z.object({
  text: z.string().optional(),
  coding: z
    .array(z.object({ system: z.string(), code: z.string(), display: z.string() }).partial())
    .optional(),
});

/** Only what the order check reads. */
const draftOrder = z.object({
  resourceType: z.string(),
  id: z.string().optional(),
  status: z.string().optional(),
  doNotPerform: z.boolean().optional(),
  code: concept.optional(),
  subject: z.object({ reference: z.string().optional() }).optional(),
  occurrenceDateTime: z.string().optional(),
  occurrencePeriod: z.object({ start: z.string().optional() }).optional(),
});

// The specification bans null, but clients send it for what they leave out.
const hookRequest = z.object({
  hook: z.string(),
  fhirServer: z.string().nullish(),
  fhirAuthorization: z
    .object({
      access_token: z.string().regex(/^[!-~]+$/, 'Expected a bearer token'),
      expires_in: z.coerce.number().optional(),
      patient: patientId.nullish(),
    })
    .nullish(),
  context: z.object({
    patientId,
    userId: z.string().max(MAX_NAME_LENGTH).nullish(),
    draftOrders: z
      .object({ entry: z.array(z.object({ resource: draftOrder.optional() })).optional() })
      .nullish(),
  }),
  prefetch: z.record(z.string(), z.unknown()).nullish(),
});

const compiledRequest = z.compile(hookRequest, { strict: true });

export type HookRequest = z.infer<typeof hookRequest>;

export function parseHookRequest(body: unknown, hook: string, fhirUrl: string): HookRequest {
  const request = parseInput(compiledRequest, body);
  const { fhirServer, fhirAuthorization, context } = request;
  if (request.hook !== hook) throw new HttpError(400, `This service answers the hook ${hook}.`);
  if (hook === 'order-sign' && !context.draftOrders) {
    throw new HttpError(400, 'context.draftOrders is missing.');
  }
  // Another server's ids name other people, and its token is not ours to send anywhere.
  if (fhirServer && fhirServer !== fhirUrl && baseUrl.safeParse(fhirServer).data !== fhirUrl) {
    throw new HttpError(400, 'fhirServer is not the server in GLEANER_FHIR_URL.');
  }
  if (fhirAuthorization && !fhirServer) {
    throw new HttpError(400, 'fhirServer is missing, and fhirAuthorization needs it.');
  }
  if ((fhirAuthorization?.patient ?? context.patientId) !== context.patientId) {
    throw new HttpError(400, 'fhirAuthorization is for another patient than context.patientId.');
  }
  return request;
}
