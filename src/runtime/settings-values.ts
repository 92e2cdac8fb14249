import { validate as isCron } from 'node-cron';
import { z } from 'zod';

// No message here repeats the value, which may be a secret pasted into the wrong setting.

const YES = ['yes', 'y', 'true', '1', 'on', 'enabled'];
const NO = ['no', 'n', 'false', '0', 'off', 'disabled'];
const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/i;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)$/;
const GROUPED_DIGITS = /^[1-9]\d{0,2}(?:[,_ ]\d{3})+$/;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

/** Turns a setting's text into its value. */
export type Reader<Value> = z.ZodType<Value, string>;

export interface TrustedIssuer {
  /** The `iss` claim, without a trailing slash. */
  readonly issuer: string;
  /** The URL of a JSON Web Key Set, or the path of a file that holds one. */
  readonly keySet: string;
}

export function isLoopback(hostname: string): boolean {
  return LOOPBACK_HOST.test(hostname);
}

export function withoutTrailingSlash(value: string): string {
  let end = value.length;
  while (value[end - 1] === '/') end -= 1;
  return value.slice(0, end);
}

/** `docker --env-file` and Windows keep the quotes that a shell would remove. */
export function unquote(value: string): string {
  return value.trim().replace(QUOTED, '$1$2$3$4').trim();
}

export function isUrl(value: string): boolean {
  return HAS_SCHEME.test(value);
}

/** `read` returns undefined to refuse the text, and the message then says what is expected. */
export function reader<Value>(
  expected: string,
  read: (text: string) => Value | undefined,
): Reader<Value> {
  return z.string().transform((typed, context) => {
    const value = read(typed);
    if (value !== undefined) return value;
    context.addIssue(`must be ${expected}`);
    return z.NEVER;
  });
}

export const text: Reader<string> = z.string();

export const yesOrNo = reader('yes or no', (typed) => {
  if (YES.includes(typed.toLowerCase())) return true;
  return NO.includes(typed.toLowerCase()) ? false : undefined;
});

export function oneOf<const Choice extends string>(...choices: Choice[]): Reader<Choice> {
  return reader(`one of ${choices.join(', ')}`, (typed) =>
    choices.find((choice) => choice.toLowerCase() === typed.toLowerCase()),
  );
}

export function wholeNumber(min: number, max: number): Reader<number> {
  return reader(`a whole number from ${min} to ${max}`, (typed) => {
    if (!/^\d+$/.test(typed) && !GROUPED_DIGITS.test(typed)) return undefined;
    const value = Number(typed.replace(/\D/g, ''));
    return value >= min && value <= max ? value : undefined;
  });
}

export function milliseconds(min: number, max: number): Reader<number> {
  return z
    .string()
    .transform((typed) => typed.replace(/ ?ms$/i, ''))
    .pipe(wholeNumber(min, max));
}

/** Entries apart by commas, semicolons or spaces, with or without the brackets of JSON or YAML. */
export function listOf<Value>(entry: Reader<Value>): Reader<Value[]> {
  return z
    .string()
    .transform((typed) => {
      const bare = unquote(typed).replace(/^\[(?!:)(.*)\]$/s, '$1');
      const entries = bare.replace(/ ?= ?/g, '=').split(/[\s,;]+/);
      return entries.map(unquote).filter(Boolean);
    })
    .pipe(z.array(entry));
}

function parseWebUrl(typed: string): URL | undefined {
  if (!/^https?:\/\/\S+$/i.test(typed) || !URL.canParse(typed)) return undefined;
  const url = new URL(typed);
  return url.username || url.password ? undefined : url;
}

export const baseUrl = reader(
  'a URL that starts with https:// or http://, with no user name, query or fragment',
  (typed) => {
    const url = parseWebUrl(typed);
    if (!url || url.search || url.hash) return undefined;
    return withoutTrailingSlash(url.origin + url.pathname);
  },
);

export const endpointUrl = reader(
  'a URL that starts with https:// or http://, with no user name',
  (typed) => parseWebUrl(typed)?.href,
);

/** A bare host means HTTPS, except on loopback. */
export const origin = reader(
  'a host or an origin, such as https://ehr.example.org, with no path or wildcard',
  (typed) => {
    const url = parseWebUrl(isUrl(typed) ? typed : `https://${typed}`);
    if (!url || url.pathname !== '/' || url.search || url.hostname.includes('*')) return undefined;
    if (!isUrl(typed) && isLoopback(url.hostname)) url.protocol = 'http:';
    return url.origin;
  },
);

export const trustedIssuer = reader<TrustedIssuer>(
  'ISSUER=KEYS, where KEYS is the https:// URL of a key set or the path of a key file',
  (typed) => {
    const [, issuer, keys] = /^([^=]+)=(.+)$/.exec(typed) ?? [];
    if (!issuer || !keys) return undefined;
    const keySet = isUrl(keys) ? secureUrl(keys) : keys;
    return keySet ? { issuer: withoutTrailingSlash(issuer), keySet } : undefined;
  },
);

/** Whoever can alter a key set on its way can sign any call. */
function secureUrl(typed: string): string | undefined {
  const url = parseWebUrl(typed);
  return url && (url.protocol === 'https:' || isLoopback(url.hostname)) ? url.href : undefined;
}

export const bearerToken = reader('one token, without spaces or line breaks', (typed) => {
  return /^(?:bearer +)?([!-~]+)$/i.exec(typed)?.[1];
});

export const cronExpression = reader('a cron expression, such as "0 2 * * *"', (typed) => {
  const fields = typed.split(/\s+/).join(' ');
  return isCron(fields) ? fields : undefined;
});

export const timeZone = reader('a time zone, such as America/Chicago', (typed) => {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
});

export const groupId = reader('the FHIR id of a Group', (typed) => {
  return /^(?:Group\/)?([\w.-]+)$/i.exec(typed)?.[1];
});
