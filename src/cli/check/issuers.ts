import { describeError } from '../../runtime/log.ts';
import { SettingsError, type Settings, type TrustedIssuer } from '../../runtime/settings.ts';
import { loadIssuerKeys } from '../../server/auth/issuer-keys.ts';
import { count } from '../terminal/tables.ts';
import { fix, note, ok, type Result } from './result.ts';

const SUBJECT = 'Hook calls';

export async function* checkIssuers(settings: Settings): AsyncGenerator<Result> {
  const { trustedIssuers, publicUrl } = settings;
  if (trustedIssuers.length === 0) {
    yield note(SUBJECT, 'GLEANER_TRUSTED_ISSUERS is not set, so "serve" needs --no-auth.');
    return;
  }
  for (const issuer of trustedIssuers) yield await checkKeySet(issuer);
  yield publicUrl
    ? ok(SUBJECT, `A token's aud must be the URL called, under ${publicUrl}/cds-services.`)
    : note(SUBJECT, 'Set GLEANER_PUBLIC_URL, or calls that come through a proxy will get 401.');
}

async function checkKeySet(trusted: TrustedIssuer): Promise<Result> {
  const keySet = `The key set of ${trusted.issuer}`;
  try {
    const keys = await loadIssuerKeys(trusted).countKeys();
    if (keys === 0) return fix(SUBJECT, `${keySet} has no RSA or elliptic-curve public key.`);
    return ok(SUBJECT, `${keySet} has ${count(keys, 'key')}.`);
  } catch (error) {
    if (error instanceof SettingsError) return fix(SUBJECT, error.message);
    const code = describeError(error).cause?.code;
    const problem = code ? `cannot be fetched (${code})` : 'is not served at its URL';
    return fix(SUBJECT, `${keySet} ${problem}. Check GLEANER_TRUSTED_ISSUERS.`);
  }
}
