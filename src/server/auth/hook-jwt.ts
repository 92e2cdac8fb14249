import { isIPv6 } from 'node:net';
import type { Request, RequestHandler } from 'express';
import type { Logger } from '../../runtime/log.ts';
import { isLoopback, SettingsError, type Settings } from '../../runtime/settings.ts';
import { loadIssuerKeys } from './issuer-keys.ts';
import { Refusal, verifyHookToken } from './verify-hook-token.ts';

export interface HookAuthenticationOptions {
  readonly settings: Pick<Settings, 'trustedIssuers' | 'publicUrl'>;
  readonly log: Logger;
  /** Remembers a token until it expires. False when any process has seen it before. */
  readonly claimTokenId: (issuer: string, jti: string, expiresAt: Date) => Promise<boolean>;
}

/**
 * Lets through calls signed by a trusted issuer, and sets `response.locals.issuer`.
 * Throws a `SettingsError` when there is no issuer or a key file is wanting.
 */
export function hookAuthentication(options: HookAuthenticationOptions): RequestHandler {
  const { settings, log, claimTokenId } = options;
  requireIssuers(settings);
  const trusted = settings.trustedIssuers.map((issuer) => loadIssuerKeys(issuer, log));

  return async (request, response, next) => {
    const audiences = urlsCalled(request, settings.publicUrl);
    try {
      const token = await verifyHookToken(bearerOf(request), audiences, trusted);
      if (!(await claimTokenId(token.issuer, token.id, token.expiresAt))) {
        throw new Refusal('its jti has been used before');
      }
      response.locals.issuer = token.issuer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const details = { reason: error.message, expectedAudience: audiences[0], err: error.cause };
      log.warn(details, 'The token of a CDS Hooks call was refused');
      response.status(401).set('WWW-Authenticate', 'Bearer').end();
      return;
    }
    next();
  };
}

export function requireIssuers({ trustedIssuers }: Pick<Settings, 'trustedIssuers'>): void {
  if (trustedIssuers.length > 0) return;
  throw new SettingsError(
    'GLEANER_TRUSTED_ISSUERS is not set. List each EHR as ISSUER=KEY_SET_URL, or use --no-auth on loopback.',
  );
}

function bearerOf(request: Request): string {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (token) return token;
  throw new Refusal('the call has no bearer token');
}

/** Never from the Host header, with which a caller could make another service's token fit. */
function urlsCalled(request: Request, publicUrl: string | undefined): string[] {
  const [path = ''] = request.originalUrl.split('?');
  if (publicUrl) return [publicUrl + path];
  const { localAddress = '', localPort } = request.socket;
  const address = localAddress.replace(/^::ffff:/, '');
  const hosts = [isIPv6(address) ? `[${address}]` : address];
  if (isLoopback(address)) hosts.push('localhost');
  return hosts.map((host) => `http://${host}:${localPort}${path}`);
}
