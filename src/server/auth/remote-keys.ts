import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, type JWTVerifyGetKey } from 'jose';

const REFRESH_MS = 10 * 60_000;
const RETRY_MS = 30_000;
/** Bounds how long a key that the issuer has withdrawn can still be accepted. */
const LONGEST_KEPT_MS = 60 * 60_000;
/** A hook that has keys to fall back on waits no longer than this for fresh ones. */
const PATIENCE_MS = 1000;

/** The keys at a URL. While it cannot be reached, the keys that it last gave still count. */
export function remoteKeys(url: URL, onStale: (error: unknown) => void): JWTVerifyGetKey {
  const remote = createRemoteJWKSet(url, { cacheMaxAge: LONGEST_KEPT_MS });
  let refreshAt = Date.now() + REFRESH_MS;
  let refreshed: Promise<unknown> | undefined;

  async function refresh(): Promise<void> {
    refreshAt = Date.now() + RETRY_MS;
    try {
      await remote.reload();
      refreshAt = Date.now() + REFRESH_MS;
    } catch (error) {
      onStale(error);
    }
  }

  return async (header, token) => {
    if (remote.fresh && Date.now() >= refreshAt) {
      refreshed = Promise.race([refresh(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    }
    await refreshed;
    const isFetchedNow = !remote.fresh;
    const key = await remote(header, token);
    if (isFetchedNow) refreshAt = Date.now() + REFRESH_MS;
    return key;
  };
}
