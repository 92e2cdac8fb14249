import type { RequestHandler } from 'express';
import { isLoopback } from '../../runtime/settings.ts';
import { HttpError } from '../http-error.ts';

/** Without this, any web page could point its own host name at loopback and read the answers. */
export function loopbackOnly(publicUrl: string): RequestHandler {
  const publicHost = new URL(publicUrl).hostname;
  return (request, _response, next) => {
    const host = request.headers.host?.replace(/:\d+$/, '') ?? '';
    if (host !== publicHost && !isLoopback(host)) {
      throw new HttpError(403, 'Under --no-auth, Gleaner answers only to a loopback host name.');
    }
    next();
  };
}
