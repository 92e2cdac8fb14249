import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

/** An invented EHR that signs CDS Hooks calls. Give `trustedIssuers` to GLEANER_TRUSTED_ISSUERS. */
export async function createHookSigner({ issuer = 'https://ehr.example.org', alg = 'ES384' } = {}) {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  const kid = randomUUID();
  const keySet = { keys: [{ ...(await exportJWK(publicKey)), kid, alg }] };
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-issuer-'));
  const keySetFile = join(folder, 'keys.json');
  writeFileSync(keySetFile, JSON.stringify(keySet));

  return {
    issuer,
    keySet,
    keySetFile,
    trustedIssuers: `${issuer}=${keySetFile}`,
    /** A token for one call to `audience`, a full URL. An undefined claim is left out. */
    sign(audience: string | string[], claims: object = {}, header: object = {}) {
      const iat = Math.floor(Date.now() / 1000);
      const usual = { iss: issuer, aud: audience, iat, exp: iat + 300, jti: randomUUID() };
      return new SignJWT({ ...usual, ...claims })
        .setProtectedHeader({ alg, kid, typ: 'JWT', ...header })
        .sign(privateKey);
    },
    close: () => rmSync(folder, { recursive: true, force: true }),
  };
}
