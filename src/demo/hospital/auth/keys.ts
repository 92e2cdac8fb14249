import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import type { CryptoKey, JSONWebKeySet, JWK, JWTPayload } from 'jose';

/** SMART requires RS256 of an id_token, and CDS Hooks recommends ES384. */
const ALGORITHMS = ['RS256', 'ES384'] as const;
type Algorithm = (typeof ALGORITHMS)[number];

interface KeyPair {
  readonly privateKey: CryptoKey;
  readonly publicJwk: JWK;
}

async function makeKeyPair(alg: Algorithm): Promise<KeyPair> {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  const publicJwk = { ...(await exportJWK(publicKey)), alg, use: 'sig', kid: randomUUID() };
  return { privateKey, publicJwk };
}

/** The hospital's signing keys. They are made on first use, because RSA would slow start-up. */
export class Keys {
  readonly #pairs = new Map<Algorithm, Promise<KeyPair>>();

  async publicSet(): Promise<JSONWebKeySet> {
    const pairs = await Promise.all(ALGORITHMS.map((alg) => this.#pair(alg)));
    return { keys: pairs.map(({ publicJwk }) => publicJwk) };
  }

  async sign(alg: Algorithm, claims: JWTPayload, lifetime: string): Promise<string> {
    const { privateKey, publicJwk } = await this.#pair(alg);
    return new SignJWT(claims)
      .setProtectedHeader({ alg, kid: publicJwk.kid, typ: 'JWT' })
      .setJti(randomUUID())
      .setIssuedAt()
      .setExpirationTime(lifetime)
      .sign(privateKey);
  }

  #pair(alg: Algorithm): Promise<KeyPair> {
    const pair = this.#pairs.get(alg) ?? makeKeyPair(alg);
    this.#pairs.set(alg, pair);
    return pair;
  }
}
