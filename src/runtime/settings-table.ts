import type { z } from 'zod';
import {
  baseUrl,
  bearerToken,
  cronExpression,
  endpointUrl,
  groupId,
  listOf,
  milliseconds,
  oneOf,
  origin,
  text,
  timeZone,
  trustedIssuer,
  wholeNumber,
  yesOrNo,
} from './settings-values.ts';

export interface Setting<Value> {
  readonly name: `GLEANER_${string}`;
  readonly schema: z.ZodType<Value>;
}

function setting<Value>(name: `GLEANER_${string}`, schema: z.ZodType<Value>): Setting<Value> {
  return { name, schema };
}

/** Every setting. A new one needs a line here and a row in docs/settings.md. */
export const SETTINGS = {
  fhirUrl: setting('GLEANER_FHIR_URL', baseUrl.optional()),
  databaseUrl: setting('GLEANER_DATABASE_URL', text.default('gleaner.db')),
  logLevel: setting(
    'GLEANER_LOG_LEVEL',
    oneOf('trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent').default('info'),
  ),

  publicUrl: setting('GLEANER_PUBLIC_URL', baseUrl.optional()),
  host: setting('GLEANER_HOST', text.default('127.0.0.1')),
  port: setting('GLEANER_PORT', wholeNumber(0, 65_535).default(3000)),
  trustedIssuers: setting('GLEANER_TRUSTED_ISSUERS', listOf(trustedIssuer).default([])),
  corsOrigins: setting('GLEANER_CORS_ORIGINS', listOf(origin).default([])),
  smartClientId: setting('GLEANER_SMART_CLIENT_ID', text.optional()),
  banner: setting('GLEANER_BANNER', text.optional()),

  guideline: setting('GLEANER_GUIDELINE', oneOf('uspstf', 'medicare', 'acs').default('uspstf')),
  hookDeadlineMs: setting('GLEANER_HOOK_DEADLINE_MS', milliseconds(10, 60_000).default(500)),
  writeBack: setting('GLEANER_WRITE_BACK', yesOrNo.default(true)),

  clientId: setting('GLEANER_CLIENT_ID', text.optional()),
  privateKeyFile: setting('GLEANER_PRIVATE_KEY_FILE', text.optional()),
  spareKeyFile: setting('GLEANER_SPARE_KEY_FILE', text.optional()),
  clientSecret: setting('GLEANER_CLIENT_SECRET', text.optional()),
  fhirToken: setting('GLEANER_FHIR_TOKEN', bearerToken.optional()),
  tokenUrl: setting('GLEANER_TOKEN_URL', endpointUrl.optional()),
  scopes: setting('GLEANER_SCOPES', listOf(text).optional()),

  registryIssuer: setting('GLEANER_REGISTRY_ISSUER', endpointUrl.optional()),
  registryClientId: setting('GLEANER_REGISTRY_CLIENT_ID', text.optional()),
  registryClientSecret: setting('GLEANER_REGISTRY_CLIENT_SECRET', text.optional()),
  registryRole: setting('GLEANER_REGISTRY_ROLE', text.default('gleaner-registry')),
  registryRoleClaim: setting('GLEANER_REGISTRY_ROLE_CLAIM', text.default('roles')),
  registryScopes: setting('GLEANER_REGISTRY_SCOPES', listOf(text).default(['openid', 'profile'])),

  attachmentHosts: setting('GLEANER_ATTACHMENT_HOSTS', listOf(origin).default([])),
  fhirConcurrency: setting('GLEANER_FHIR_CONCURRENCY', wholeNumber(2, 512).default(16)),
  fhirTimeoutMs: setting('GLEANER_FHIR_TIMEOUT_MS', milliseconds(50, 600_000).default(30_000)),
  fhirMaxReplyMb: setting('GLEANER_FHIR_MAX_REPLY_MB', wholeNumber(1, 500).default(100)),

  backfillCron: setting('GLEANER_BACKFILL_CRON', cronExpression.optional()),
  backfillTimeZone: setting('GLEANER_BACKFILL_TIME_ZONE', timeZone.optional()),
  backfillFullDays: setting('GLEANER_BACKFILL_FULL_DAYS', wholeNumber(0, 3650).default(30)),
  backfillOverlapMinutes: setting(
    'GLEANER_BACKFILL_OVERLAP_MINUTES',
    wholeNumber(0, 10_080).default(15),
  ),
  backfillExport: setting('GLEANER_BACKFILL_EXPORT', yesOrNo.default(false)),
  backfillGroup: setting('GLEANER_BACKFILL_GROUP', groupId.optional()),
  backfillRoster: setting('GLEANER_BACKFILL_ROSTER', text.optional()),

  marginModel: setting('GLEANER_MARGIN_MODEL', text.optional()),
  smokingModel: setting('GLEANER_SMOKING_MODEL', text.optional()),
  cancerDeathModel: setting('GLEANER_CANCER_DEATH_MODEL', text.optional()),
  neoplasmTerms: setting('GLEANER_NEOPLASM_TERMS', text.optional()),
};

type ValueOf<Entry> = Entry extends Setting<infer Value> ? Value : never;

export type Settings = { readonly [Key in keyof typeof SETTINGS]: ValueOf<(typeof SETTINGS)[Key]> };
