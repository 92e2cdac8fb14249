// The hospital as a CDS client: https://cds-hooks.hl7.org/2.0/#calling-a-cds-service
import { randomUUID } from 'node:crypto';
import { getStatus, normalizeOperationOutcome } from '@medplum/core';
import type { FhirResource } from 'fhir/r4.js';
import { SECONDS, type AccessToken, type Authority } from './auth/authority.ts';
import { DEFAULT_USER_ID } from './auth/users.ts';
import { Repository } from './repository.ts';
import { interact } from './rest.ts';
import type { Store } from './store.ts';

/** A service as discovery lists it. */
export interface HookService {
  readonly hook: string;
  readonly prefetch?: Readonly<Record<string, string>>;
}

export type HookContext = Readonly<Record<string, unknown>>;

export interface HookRequest {
  readonly hook: string;
  readonly hookInstance: string;
  readonly fhirServer: string;
  readonly fhirAuthorization: AccessToken & { readonly subject: string };
  readonly context: HookContext;
  readonly prefetch?: Record<string, FhirResource | null>;
}

const HOOK_SCOPE = 'patient/*.rs patient/Observation.cu patient/Provenance.cu';

/** Gives nothing when the context lacks one of the template's tokens. */
function fillTemplate(template: string, context: HookContext): string | undefined {
  const query = template.replaceAll(/\{\{([\w.]+)\}\}/g, (token, name: string) => {
    const value =
      name === 'userPractitionerId'
        ? /^Practitioner\/(.+)/.exec(String(context.userId))?.[1]
        : context[name.replace(/^context\./, '')];
    return typeof value === 'string' ? encodeURIComponent(value) : token;
  });
  return query.includes('{{') ? undefined : query;
}

async function fetchOne(
  repository: Repository,
  fhirUrl: string,
  url: string,
): Promise<FhirResource | null> {
  try {
    const { resource } = await interact(repository, fhirUrl, { method: 'GET', url });
    return resource as FhirResource;
  } catch (error) {
    const outcome = normalizeOperationOutcome(error);
    return [404, 410].includes(getStatus(outcome)) ? null : (outcome as FhirResource);
  }
}

export async function buildHookRequest(
  store: Store,
  authority: Authority,
  { hook, prefetch: templates = {} }: HookService,
  patientId: string,
  extraContext: HookContext = {},
): Promise<HookRequest> {
  const encounter = hook === 'encounter-start' ? { encounterId: randomUUID() } : {};
  const context = { userId: DEFAULT_USER_ID, patientId, ...encounter, ...extraContext };
  const grant = { scope: HOOK_SCOPE, patientId };
  const repository = new Repository(store, grant);

  const prefetch: HookRequest['prefetch'] = {};
  for (const [key, template] of Object.entries(templates)) {
    const query = fillTemplate(template, context);
    if (query !== undefined) prefetch[key] = await fetchOne(repository, authority.fhirUrl, query);
  }
  return {
    hook,
    hookInstance: randomUUID(),
    fhirServer: authority.fhirUrl,
    fhirAuthorization: { ...authority.issueToken(grant, SECONDS.serviceToken), subject: 'gleaner' },
    context,
    ...(Object.keys(prefetch).length > 0 && { prefetch }),
  };
}
