import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { calculateJwkThumbprint, type JSONWebKeySet, type JWK } from 'jose';
import { SETTINGS } from '../../../runtime/settings-table.ts';
import { SettingsError, type Settings } from '../../../runtime/settings.ts';

export type SigningAlgorithm = 'RS384' | 'ES384';

export interface SigningKey {
  readonly privateKey: KeyObject;
  readonly algorithm: SigningAlgorithm;
}

/** `source` is what messages call the file. A setting's path may really be a pasted key. */
export function readSigningKey(path: string, source: string): SigningKey {
  const privateKey = readPrivateKey(path, source);
  const { modulusLength = 0, namedCurve } = privateKey.asymmetricKeyDetails ?? {};
  if (namedCurve === 'secp384r1') return { privateKey, algorithm: 'ES384' };
  if (privateKey.asymmetricKeyType === 'rsa' && modulusLength >= 2048) {
    return { privateKey, algorithm: 'RS384' };
  }
  throw new SettingsError(`${source} must hold an RSA key of 2048 bits or more, or a P-384 key.`);
}

function readPrivateKey(path: string, source: string): KeyObject {
  try {
    return createPrivateKey(readFileSync(path));
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const problem = syscall ? `cannot be read (${code})` : 'is not an unencrypted PEM private key';
    throw new SettingsError(`${source} ${problem}. "gleaner keys" makes one.`);
  }
}

/** The key id is the RFC 7638 thumbprint, so every process works out the same one. */
export async function publicJwk({ privateKey, algorithm }: SigningKey): Promise<JWK> {
  const jwk = createPublicKey(privateKey).export({ format: 'jwk' }) as JWK;
  return { ...jwk, kid: await calculateJwkThumbprint(jwk), alg: algorithm, use: 'sig' };
}

/** The signing key and the spare, which is published so that keys can change without a gap. */
export async function publicKeySet(
  settings: Pick<Settings, 'privateKeyFile' | 'spareKeyFile'>,
): Promise<JSONWebKeySet> {
  const keys: JWK[] = [];
  for (const field of ['privateKeyFile', 'spareKeyFile'] as const) {
    const path = settings[field];
    const key =
      path && (await publicJwk(readSigningKey(path, `The file in ${SETTINGS[field].name}`)));
    if (key && keys[0]?.kid !== key.kid) keys.push(key);
  }
  return { keys };
}
