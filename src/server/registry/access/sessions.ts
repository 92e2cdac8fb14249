import { hash, randomBytes } from 'node:crypto';
import { parseCookie } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import type { Author } from '../../../pipeline/corrections.ts';
import { instantIn } from '../../../store/batches.ts';
import * as stored from '../../../store/registry/sessions.ts';
import type { Service } from '../../service.ts';

export const SESSION_COOKIE = 'gleaner_registry';
const IDLE_MS = 30 * 60_000;
/** A working day. A role that is taken away stops working no later than this. */
const LONGEST_MS = 10 * 3_600_000;
/** Spares most requests a write. */
const EXTEND_AFTER_MS = 60_000;

export function cookieOptions(publicUrl: string): CookieOptions {
  const { protocol, pathname } = new URL(`${publicUrl}/registry`);
  return { httpOnly: true, sameSite: 'lax', secure: protocol === 'https:', path: pathname };
}

export function readCookie(request: Request, name: string): string | undefined {
  return parseCookie(request.headers.cookie ?? '')[name];
}

/** Kept in the database, so that every server knows them. */
export class Sessions {
  readonly #service: Service;

  constructor(service: Service) {
    this.#service = service;
  }

  async start(response: Response, { actor, name }: Author): Promise<void> {
    const { gleaner, publicUrl } = this.#service;
    const secret = randomBytes(32).toString('base64url');
    const times = { started_at: instantIn(0), expires_at: instantIn(IDLE_MS) };
    await stored.saveSession(gleaner.db, { id: this.#idOf(secret), actor, name, ...times });
    response.cookie(SESSION_COOKIE, secret, cookieOptions(publicUrl));
  }

  async userOf(request: Request): Promise<Author | undefined> {
    const { db } = this.#service.gleaner;
    const secret = readCookie(request, SESSION_COOKIE);
    const session = secret && (await stored.findSession(db, this.#idOf(secret)));
    if (!session) return undefined;
    const until = Math.min(Date.now() + IDLE_MS, Date.parse(session.started_at) + LONGEST_MS);
    if (until - Date.parse(session.expires_at) > EXTEND_AFTER_MS) {
      await stored.extendSession(db, session.id, new Date(until).toISOString());
    }
    return { actor: session.actor, name: session.name };
  }

  async end(request: Request, response: Response): Promise<void> {
    const { gleaner, publicUrl } = this.#service;
    await stored.endSession(gleaner.db, this.#idOf(readCookie(request, SESSION_COOKIE) ?? ''));
    response.clearCookie(SESSION_COOKIE, cookieOptions(publicUrl));
  }

  /** A copy of the database opens no session, and a change of provider or role ends them all. */
  #idOf(secret: string): string {
    const { registryIssuer, registryRole } = this.#service.gleaner.settings;
    return hash('sha256', `${registryIssuer}\n${registryRole}\n${secret}`, 'base64url');
  }
}
