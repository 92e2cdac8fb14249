// https://cds-hooks.hl7.org/2.0/#trusting-cds-clients
import { decodeJwt, decodeProtectedHeader, errors, jwtVerify, type JWTPayload } from 'jose';
import { withoutTrailingSlash } from '../../runtime/settings-values.ts';
import type { IssuerKeys } from './issuer-keys.ts';

const ALGORITHMS = ['ES', 'RS', 'PS'].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits));
const CLOCK_SKEW_SECONDS = 60;
/** Epic's tokens last 15 minutes. The limit also bounds how long a `jti` must be remembered. */
const MAX_LIFETIME_SECONDS = 3600;
const MAX_TOKEN_ID_LENGTH = 256;

const REASON_BY_CODE: Readonly<Record<string, string>> = {
  [errors.JWTExpired.code]: 'it has expired; compare the two clocks',
  [errors.JWSSignatureVerificationFailed.code]: 'the signature does not match the key',
  [errors.JWKSNoMatchingKey.code]: "no key in the issuer's key set has its kid and alg",
  [errors.JWKSMultipleMatchingKeys.code]: "its kid does not single out one of the issuer's keys",
  [errors.JWSInvalid.code]: 'it is not a well-formed JWT',
  [errors.JWTInvalid.code]: 'it is not a well-formed JWT',
};

/** Why a call was turned away, in our own words. Nothing from the token is repeated. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

export interface VerifiedToken {
  readonly issuer: string;
  readonly id: string;
  /** The last moment at which the token would be accepted. */
  readonly expiresAt: Date;
}

/** Everything but replay, which takes the store. Throws a `Refusal`. */
export async function verifyHookToken(
  token: string,
  audiences: string[],
  trusted: readonly IssuerKeys[],
): Promise<VerifiedToken> {
  let refusal: Refusal | undefined;
  for (const keys of keySetsFor(token, trusted)) {
    try {
      const { payload } = await jwtVerify(token, keys.keyFor, {
        algorithms: ALGORITHMS,
        audience: audiences,
        requiredClaims: ['exp', 'iat', 'jti'],
        clockTolerance: CLOCK_SKEW_SECONDS,
      });
      return { issuer: keys.issuer, ...identityOf(payload) };
    } catch (error) {
      // With several key sets, the one that holds the key has the telling reason.
      if (!refusal || !(error instanceof errors.JWKSNoMatchingKey)) refusal = explain(error);
    }
  }
  throw refusal ?? new Refusal('its jku is not listed for its issuer in GLEANER_TRUSTED_ISSUERS');
}

function keySetsFor(token: string, trusted: readonly IssuerKeys[]): IssuerKeys[] {
  const { alg, typ = 'JWT', jku, iss } = unverified(token);
  if (typeof alg !== 'string' || !ALGORITHMS.includes(alg)) {
    throw new Refusal('its alg is not an RSA or elliptic-curve signature');
  }
  if (typeof typ !== 'string' || typ.toUpperCase() !== 'JWT') {
    throw new Refusal('its typ is not JWT');
  }
  const issuer = typeof iss === 'string' ? withoutTrailingSlash(iss) : undefined;
  const keySets = trusted.filter((keys) => keys.issuer === issuer);
  if (keySets.length === 0) throw new Refusal('its iss is not in GLEANER_TRUSTED_ISSUERS');
  if (jku === undefined) return keySets;
  const named = typeof jku === 'string' && URL.canParse(jku) ? new URL(jku).href : undefined;
  return keySets.filter(({ keySet }) => keySet === named);
}

function unverified(token: string): Record<'alg' | 'typ' | 'jku' | 'iss', unknown> {
  try {
    const { alg, typ, jku } = decodeProtectedHeader(token);
    return { alg, typ, jku, iss: decodeJwt(token).iss };
  } catch {
    throw new Refusal('it is not a well-formed JWT');
  }
}

function identityOf({ jti, iat = 0, exp = 0 }: JWTPayload): Omit<VerifiedToken, 'issuer'> {
  if (typeof jti !== 'string' || jti === '' || jti.length > MAX_TOKEN_ID_LENGTH) {
    throw new Refusal(`its jti is not text of 1 to ${MAX_TOKEN_ID_LENGTH} characters`);
  }
  if (iat > Date.now() / 1000 + CLOCK_SKEW_SECONDS) {
    throw new Refusal('its iat is in the future; compare the two clocks');
  }
  if (exp - iat > MAX_LIFETIME_SECONDS) {
    throw new Refusal(`it lasts more than ${MAX_LIFETIME_SECONDS / 60} minutes`);
  }
  // Expiry is tested in whole seconds.
  return { id: jti, expiresAt: new Date(Math.ceil(exp + CLOCK_SKEW_SECONDS) * 1000) };
}

function explain(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof errors.JWTClaimValidationFailed) {
    if (error.reason === 'missing') return new Refusal(`it has no ${error.claim}`);
    if (error.claim !== 'aud') return new Refusal(`its ${error.claim} is not valid now`);
    return new Refusal('its aud is not the URL called; behind a proxy, set GLEANER_PUBLIC_URL');
  }
  const reason = error instanceof errors.JOSEError ? REASON_BY_CODE[error.code] : undefined;
  if (reason) return new Refusal(reason);
  return new Refusal("the issuer's keys could not be fetched or used", { cause: error });
}
