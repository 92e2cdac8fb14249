import { createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createLocalJWKSet, createRemoteJWKSet, type JWK, type JWTVerifyGetKey } from 'jose';
import type { Logger } from '../../runtime/log.ts';
import { isUrl } from '../../runtime/settings-values.ts';
import { SettingsError, type TrustedIssuer } from '../../runtime/settings.ts';
import { remoteKeys } from './remote-keys.ts';

export interface IssuerKeys extends TrustedIssuer {
  readonly keyFor: JWTVerifyGetKey;
  /** Fetches a remote set anew, and counts its public keys. */
  countKeys(): Promise<number>;
}

/** A file is read at once. A URL is fetched on first use and every ten minutes after. */
export function loadIssuerKeys(trusted: TrustedIssuer, log?: Logger): IssuerKeys {
  if (isUrl(trusted.keySet)) {
    const url = new URL(trusted.keySet);
    const keyFor = remoteKeys(url, (err) => {
      log?.warn(
        { err, issuer: trusted.issuer },
        'A key set cannot be fetched; its last keys stand',
      );
    });
    return { ...trusted, keyFor, countKeys: () => countKeysAt(url) };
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

async function countKeysAt(url: URL): Promise<number> {
  const remote = createRemoteJWKSet(url);
  await remote.reload();
  return remote.jwks()?.keys.filter(isPublicKey).length ?? 0;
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
