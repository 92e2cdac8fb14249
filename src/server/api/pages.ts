import express from 'express';
import type { RequestHandler, Router } from 'express';
import { packageFile } from '../../package/files.ts';

const BUILT = packageFile('dist/web/');

interface PagePolicy {
  /** For a page that an EHR shows in a frame. */
  readonly isFramed?: boolean;
  /** Origins beside the page's own that it may call, or show in a frame. */
  readonly peers?: readonly string[];
}

/** The scripts and styles of every page. Their names change with their content. */
export function assetRouter(): Router {
  return express.Router().use(
    '/assets',
    express.static(`${BUILT}assets`, {
      setHeaders: (response) =>
        response.setHeader('Cache-Control', 'public, max-age=31536000, immutable'),
    }),
  );
}

/**
 * Sends the page built from src/web/NAME/index.html. It finds its assets at "../assets", so that
 * it works below any public URL: serve it one folder deep, such as at "/app/".
 */
export function servePage(name: string, { isFramed, peers = [] }: PagePolicy = {}): RequestHandler {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src ${["'self'", ...peers].join(' ')}`,
    `frame-src ${peers.join(' ') || "'none'"}`,
    "base-uri 'none'",
    "form-action 'self'",
    ...(isFramed ? [] : ["frame-ancestors 'none'"]),
  ];
  const headers = {
    'Content-Security-Policy': policy.join('; '),
    'Cache-Control': 'no-store',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
  return (request, response) => {
    const { pathname, search } = new URL(request.originalUrl, 'http://page');
    if (/^\/[\w-]+$/.test(pathname)) response.redirect(`.${pathname}/${search}`);
    else response.sendFile(`${name}/index.html`, { root: BUILT, headers, cacheControl: false });
  };
}
