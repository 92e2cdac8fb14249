// https://hl7.org/fhir/smart-app-launch/app-launch.html#launch-app-ehr-launch
import { hash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { HOOK_QUERIES } from '../../fhir/chart/queries.ts';
import {
  discoverLaunchEndpoints,
  type LaunchEndpoints,
} from '../../fhir/connection/credentials/discovery.ts';
import { Http, jsonOf } from '../../fhir/connection/http.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import { baseUrl } from '../../runtime/settings-values.ts';
import { createSeal } from '../auth/seal.ts';
import { HttpError } from '../http-error.ts';
import type { Service } from '../service.ts';
import { toSession, type Session } from './session.ts';

/** What the browser that began a launch must bring back. */
interface Pending {
  readonly state: string;
  readonly verifier: string;
}

interface Launches {
  begin(
    iss: string,
    launch: string,
  ): Promise<{ authorizeUrl: string; state: string; ticket: string }>;
  /** Redeems the code here, so that the patient and the user come from the EHR itself. */
  finish(ticket: string, state: string, code: string): Promise<Session>;
}

/** Time enough to sign in, should the EHR ask. */
const TICKET_MS = 600_000;
const ENDPOINTS_KEPT_MS = 600_000;
const READ_TYPES = new Set([
  'Patient',
  'Binary',
  ...Object.values(HOOK_QUERIES).map(({ type }) => type),
]);

export async function createLaunches(
  { gleaner: { settings, db }, publicUrl }: Service,
  fhir: FhirConnection,
  clientId: string,
): Promise<Launches> {
  const tickets = await createSeal<Pending>(db, 'smart-launch');
  const http = new Http({ timeoutMs: settings.fhirTimeoutMs, maxReplyMb: settings.fhirMaxReplyMb });
  const discovered = new LRUCache<string, LaunchEndpoints>({
    max: 1,
    ttl: ENDPOINTS_KEPT_MS,
    fetchMethod: (url) => discoverLaunchEndpoints(url, http),
  });
  const client = { client_id: clientId, redirect_uri: `${publicUrl}/app/` };
  const scope = launchScopes(settings.writeBack && !fhir.hasOwnCredentials).join(' ');

  return {
    async begin(iss, launch) {
      if (baseUrl.safeParse(iss).data !== fhir.baseUrl) {
        throw new HttpError(400, 'This launch is for a FHIR server that Gleaner does not serve.');
      }
      const pending = { state: unguessable(), verifier: unguessable() };
      const url = new URL((await discovered.forceFetch(fhir.baseUrl)).authorizeUrl);
      const parameters = {
        ...client,
        response_type: 'code',
        launch,
        scope,
        aud: iss,
        state: pending.state,
        code_challenge: hash('sha256', pending.verifier, 'base64url'),
        code_challenge_method: 'S256',
      };
      for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
      const ticket = await tickets.close(pending, Date.now() + TICKET_MS);
      return { authorizeUrl: url.href, state: pending.state, ticket };
    },

    async finish(ticket, state, code) {
      const pending = await tickets.open(ticket);
      if (pending?.state !== state) {
        throw new HttpError(400, 'This launch has expired. Open Gleaner from the chart again.');
      }
      const form = {
        ...client,
        grant_type: 'authorization_code',
        code,
        code_verifier: pending.verifier,
      };
      const { tokenUrl } = await discovered.forceFetch(fhir.baseUrl);
      const opened = await http.open(new URL(tokenUrl), {
        method: 'POST',
        headers: {
          'content-type': 'application/x-www-form-urlencoded',
          accept: 'application/json',
        },
        body: new URLSearchParams(form).toString(),
      });
      const reply = await http.readWhole(opened);
      if (reply.status !== 200) {
        const message = `The EHR gave no token (status ${reply.status}). Open Gleaner from the chart again.`;
        throw new HttpError(reply.status < 500 ? 401 : 502, message);
      }
      return toSession(jsonOf(reply), clientId, fhir);
    },
  };
}

/** In the spelling of SMART 1, which servers of both versions accept. */
function launchScopes(writesAsUser: boolean): string[] {
  const reads = [...READ_TYPES].map((type) => `patient/${type}.read`);
  const writes = writesAsUser ? ['patient/Observation.write', 'patient/Provenance.write'] : [];
  return ['launch', 'openid', 'fhirUser', ...reads, ...writes];
}

function unguessable(): string {
  return randomBytes(32).toString('base64url');
}
