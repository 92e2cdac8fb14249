import type { RequestHandler } from 'express';
import { HttpError } from '../../http-error.ts';

/**
 * A browser attaches the session's cookie whichever page asks, but it also says which page that
 * is. A request with neither header comes from no browser, and has no cookie to borrow.
 */
export function sameOriginOnly(publicUrl: string): RequestHandler {
  const ownOrigin = new URL(publicUrl).origin;
  return ({ headers }, _response, next) => {
    const site = headers['sec-fetch-site'];
    const isOwn = site
      ? site === 'same-origin' || site === 'none'
      : (headers.origin ?? ownOrigin) === ownOrigin;
    if (!isOwn) throw new HttpError(403, 'The registry answers only its own pages.');
    next();
  };
}
