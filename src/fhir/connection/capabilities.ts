import { CapabilityTool } from 'fhir-kit-client';
import { z } from 'zod';
import type { Capabilities } from '../client.ts';
import { failedAs, FhirError } from '../errors.ts';

const UNKNOWN: Capabilities = { transaction: false, conditionalCreate: false, provenance: false };
const KEEP_MS = 3_600_000;
const KEEP_FAILURE_MS = 30_000;

const interactions = z.array(z.object({ code: z.string().optional() })).optional();
const resource = z.object({
  type: z.string(),
  interaction: interactions,
  conditionalCreate: z.boolean().optional(),
});
const rest = z.object({
  mode: z.string().default('server'),
  interaction: interactions,
  resource: z.array(resource).optional(),
});
const capabilityStatement = z.object({
  resourceType: z.literal('CapabilityStatement'),
  rest: z.array(rest).optional(),
});

export function capabilitiesFrom(json: unknown): Capabilities {
  const statement = capabilityStatement.safeParse(json).data;
  if (!statement) throw new FhirError('malformed', 'The reply is not a CapabilityStatement.');
  const tool = new CapabilityTool(statement);
  const resources = statement.rest?.find(({ mode }) => mode === 'server')?.resource;
  const observation = resources?.find(({ type }) => type === 'Observation');
  return {
    transaction: tool.serverCan('transaction'),
    conditionalCreate: observation?.conditionalCreate === true,
    provenance: tool.resourceCan('Provenance', 'create'),
    ...(resources?.length ? { types: new Set(resources.map(({ type }) => type)) } : {}),
  };
}

/** One reading for all callers. A server that gives no statement is taken to offer nothing. */
export class CapabilityCache {
  #answer: Promise<Capabilities> | undefined;
  #keepUntil = 0;

  get(read: () => Promise<Capabilities>): Promise<Capabilities> {
    if (this.#answer && Date.now() < this.#keepUntil) return this.#answer;
    this.#keepUntil = Date.now() + KEEP_MS;
    this.#answer = read().catch((error: unknown) => {
      // The next caller may bring a better token.
      const wasRefused = failedAs(error, 'unauthorized', 'forbidden');
      this.#keepUntil = wasRefused ? 0 : Date.now() + KEEP_FAILURE_MS;
      return UNKNOWN;
    });
    return this.#answer;
  }
}
