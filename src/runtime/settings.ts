import { closest } from 'fastest-levenshtein';
import type { z } from 'zod';
import { SETTINGS, type Settings } from './settings-table.ts';
import { unquote } from './settings-values.ts';

export type { Settings } from './settings-table.ts';
export { isLoopback, type TrustedIssuer } from './settings-values.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The message names settings, one problem a line, and never repeats a secret. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

const KNOWN_NAMES: readonly string[] = Object.values(SETTINGS).map(({ name }) => name);

const ANOTHER_SETTING = /GLEANER_[A-Z_]+=/;

/** Kubernetes describes each Service to every pod, so one named "gleaner" sets such names. */
const SERVICE_LINK_NAME = /_SERVICE_(?:HOST|PORT)|_PORT_\d+_(?:TCP|UDP)/;
const SERVICE_LINK_VALUE = /^(?:tcp|udp):\/\//;

/** Throws a `SettingsError` that lists every problem at once. */
export function loadSettings(env: Environment): Settings {
  const given = givenSettings(env);
  const problems = [...given.keys()].filter((name) => !KNOWN_NAMES.includes(name)).map(unknownName);
  const values: Record<string, unknown> = {};
  for (const [key, { name, schema }] of Object.entries(SETTINGS)) {
    const result = schema.safeParse(given.get(name));
    if (result.success) values[key] = result.data;
    else problems.push(...result.error.issues.map((issue) => wrongValue(name, issue)));
  }
  problems.push(...credentialProblems(given));
  if (problems.length > 0) throw new SettingsError(problems.join('\n'));
  return values as Settings;
}

export function requireFhirUrl(settings: Pick<Settings, 'fhirUrl'>): string {
  if (settings.fhirUrl) return settings.fhirUrl;
  throw new SettingsError(
    'GLEANER_FHIR_URL is not set. Set it to the base URL of the FHIR R4 server, such as https://ehr.example.org/fhir.',
  );
}

function givenSettings(env: Environment): Map<string, string> {
  const given = new Map<string, string>();
  for (const [typedName, typedValue = ''] of Object.entries(env)) {
    const name = typedName.trim().toUpperCase();
    const value = unquote(typedValue);
    if (!name.startsWith('GLEANER_') || value === '' || isServiceLink(name, value)) continue;
    if (given.has(name) && given.get(name) !== value) {
      throw new SettingsError(`${name} is set twice, in different letter cases. Keep one.`);
    }
    if (ANOTHER_SETTING.test(value)) {
      throw new SettingsError(`${name} runs on into another setting. Put each on its own line.`);
    }
    given.set(name, value);
  }
  return given;
}

function isServiceLink(name: string, value: string): boolean {
  return SERVICE_LINK_NAME.test(name) || (name.endsWith('_PORT') && SERVICE_LINK_VALUE.test(value));
}

function unknownName(name: string): string {
  // A name cut short, such as GLEANER_DATABASE, can be fewer edits away from an unrelated one.
  const stem = name.slice('GLEANER_'.length);
  const longer = KNOWN_NAMES.filter((known) => known.includes(`_${stem}`));
  const nearest = closest(name, longer.length > 0 ? longer : KNOWN_NAMES);
  return `${name} is not a setting. Did you mean ${nearest}?`;
}

function wrongValue(name: string, issue: z.core.$ZodIssue): string {
  const [position] = issue.path;
  const subject = typeof position === 'number' ? `Entry ${position + 1} of ${name}` : name;
  return `${subject} ${issue.message}.`;
}

function credentialProblems(given: ReadonlyMap<string, string>): string[] {
  const { privateKeyFile, clientSecret, fhirToken, clientId } = SETTINGS;
  const chosen = [privateKeyFile, clientSecret, fhirToken].filter(({ name }) => given.has(name));
  if (chosen.length > 1) {
    return [`Set only one of ${chosen.map(({ name }) => name).join(' and ')}.`];
  }
  // A key alone is allowed: the EHR asks for the published key set before it issues a client id.
  if (given.has(clientSecret.name) && !given.has(clientId.name)) {
    return [`${clientSecret.name} needs ${clientId.name}.`];
  }
  return [];
}
