import { decodeJwt } from 'jose';
import { z } from 'zod';
import { nameOf, toLabel } from '../../fhir/chart/elements.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { isResourceId, localReference, splitReference } from '../../fhir/references.ts';
import { HttpError } from '../http-error.ts';

/** One user in one patient's chart. Only the browser keeps it, sealed. */
export interface Session {
  readonly patientId: string;
  readonly token: { readonly value: string; readonly expiresAt: number };
  readonly name: string;
  /** As the audit trail names the user. */
  readonly actor: string;
}

const USUAL_SECONDS = 3600;
/** A window left open on a ward computer does not last beyond the shift. */
const LONGEST_SECONDS = 8 * 3600;
const STAFF = /^(?:Practitioner|PractitionerRole|Person)\//;

const tokenResponse = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(USUAL_SECONDS),
  patient: z.string().nullish(),
  id_token: z.string().nullish(),
});

const identity = z.object({
  iss: z.string(),
  aud: z.union([z.string(), z.array(z.string())]),
  exp: z.number(),
  name: z.unknown().optional(),
  fhirUser: z.string().optional(),
  /** What SMART 1 first called `fhirUser`. */
  profile: z.string().optional(),
});

/** `reply` must come straight from the token endpoint, which is what vouches for it. */
export async function toSession(
  reply: unknown,
  clientId: string,
  fhir: FhirClient,
): Promise<Session> {
  const { data } = tokenResponse.safeParse(reply);
  if (!data) throw new HttpError(502, 'The EHR’s token endpoint sent no access token.');
  const patientId = data.patient?.replace(/^Patient\//, '');
  if (!isResourceId(patientId)) {
    throw new HttpError(403, 'The launch names no patient. Open Gleaner from a patient’s chart.');
  }
  const claims = claimsOf(data.id_token ?? '', clientId);
  const user = localReference({ reference: claims?.fhirUser ?? claims?.profile }, undefined);
  if (!claims || !user) {
    throw new HttpError(
      403,
      'The EHR did not say who you are. It must grant Gleaner the scopes openid and fhirUser.',
    );
  }
  if (!STAFF.test(user)) throw new HttpError(403, 'This app is for clinical staff.');
  const expiresAt = Date.now() + Math.min(data.expires_in, LONGEST_SECONDS) * 1000;
  return {
    patientId,
    token: { value: data.access_token, expiresAt },
    name: toLabel(claims.name) ?? (await readName(fhir.withToken(data.access_token), user)) ?? user,
    actor: `${user} via ${claims.iss}`,
  };
}

/** Few EHRs put a name in the id token. Without one, the reference still says who it was. */
async function readName(fhir: FhirClient, user: string): Promise<string | undefined> {
  const resource = await fhir.read(...splitReference(user)).catch(() => undefined);
  if (resource?.resourceType === 'PractitionerRole') return toLabel(resource.practitioner?.display);
  const isNamed = resource?.resourceType === 'Practitioner' || resource?.resourceType === 'Person';
  return isNamed ? nameOf(resource.name) : undefined;
}

/** OpenID Connect Core 3.1.3.7 lets the token endpoint's TLS stand in for the signature. */
function claimsOf(idToken: string, clientId: string): z.output<typeof identity> | undefined {
  try {
    const claims = identity.parse(decodeJwt(idToken));
    const isOurs = [claims.aud].flat().includes(clientId);
    return isOurs && claims.exp * 1000 > Date.now() ? claims : undefined;
  } catch {
    return undefined;
  }
}
