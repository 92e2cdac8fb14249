import { Router } from 'express';
import { publicKeySet } from '../../fhir/connection/credentials/signing-key.ts';
import type { Settings } from '../../runtime/settings.ts';

/** Serves the public keys with which the EHR checks Gleaner's requests for a token. */
export async function keySetRouter(
  settings: Pick<Settings, 'privateKeyFile' | 'spareKeyFile'>,
): Promise<Router> {
  const keySet = await publicKeySet(settings);
  return Router().get('/.well-known/jwks.json', (_request, response) => {
    response.set('Cache-Control', 'public, max-age=300').json(keySet);
  });
}
