import { createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createLocalJWKSet, createRemoteJWKSet, type JWK, type JWTVerifyGetKey } from 'jose';
import { isUrl } from '../../runtime/settings-values.ts';
import { SettingsError, type TrustedIssuer } from '../../runtime/settings.ts';

export interface IssuerKeys extends TrustedIssuer {
  readonly keyFor: JWTVerifyGetKey;
  /** Fetches a remote set anew, and counts its public keys. */
  countKeys(): Promise<number>;
}

/** A file is read at once. A URL is fetched on first use and every ten minutes after. */
export function loadIssuerKeys(trusted: TrustedIssuer): IssuerKeys {
  if (isUrl(trusted.keySet)) {
    const remote = createRemoteJWKSet(new URL(trusted.keySet));
    const countKeys = async (): Promise<number> => {
      await remote.reload();
      return remote.jwks()?.keys.filter(isPublicKey).length ?? 0;
    };
    return { ...trusted, keyFor: remote, countKeys };
  }
  try {
    return { ...trusted, ...keysInFile(readFileSync(trusted.keySet)) };
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const problem = syscall ? `cannot be read (${code})` : 'must hold public keys, as JSON or PEM';
    throw new SettingsError(
      `The key file of ${trusted.issuer} in GLEANER_TRUSTED_ISSUERS ${problem}.`,
    );
  }
}

function keysInFile(bytes: Uint8Array): Pick<IssuerKeys, 'keyFor' | 'countKeys'> {
  const text = new TextDecoder().decode(bytes);
  if (text.includes('-----BEGIN ')) {
    const key = createPublicKey(text);
    return { keyFor: () => key, countKeys: () => Promise.resolve(1) };
  }
  const json = JSON.parse(text) as JWK & { keys?: JWK[] };
  const keys = json.keys ?? [json];
  if (keys.length === 0 || !keys.every(isPublicKey)) throw new TypeError('Not public keys');
  return { keyFor: createLocalJWKSet({ keys }), countKeys: () => Promise.resolve(keys.length) };
}

function isPublicKey({ kty, d }: JWK): boolean {
  return (kty === 'RSA' || kty === 'EC') && d === undefined;
}
