import { failedAs } from '../../errors.ts';

export interface TokenSource {
  token(): Promise<string>;
  /** Drops a token that the server refused. Absent when no other can be had. */
  forget?(token: string): void;
  /** Absent, or undefined, when the server does not say. */
  grantedScopes?(): Promise<readonly string[] | undefined>;
}

export interface Grant {
  readonly token: string;
  readonly lifetimeMs: number;
  readonly scopes: readonly string[] | undefined;
}

interface Held extends Grant {
  readonly renewAt: number;
  readonly expiresAt: number;
}

/** Wrong credentials are not tried again at every request, which could lock the account. */
const REFUSAL_PAUSE_MS = 5000;
/** A mistaken `Retry-After` must not keep Gleaner out until it is restarted. */
const LONGEST_PAUSE_MS = 300_000;

export function fixedToken(token: string): TokenSource {
  return { token: () => Promise.resolve(token) };
}

/** Holds one token in memory. All callers share one renewal, and none waits for an early one. */
export class RenewingTokens implements TokenSource {
  readonly #request: () => Promise<Grant>;
  #held: Held | undefined;
  #renewal: Promise<Held> | undefined;
  #renewalStandsUntil = 0;

  constructor(request: () => Promise<Grant>) {
    this.#request = request;
  }

  async token(): Promise<string> {
    return (await this.#current()).token;
  }

  async grantedScopes(): Promise<readonly string[] | undefined> {
    return (await this.#current()).scopes;
  }

  forget(token: string): void {
    if (this.#held?.token === token) this.#held = undefined;
  }

  async #current(): Promise<Held> {
    const held = this.#held;
    const now = Date.now();
    if (!held || now >= held.expiresAt) return this.#renew();
    // An early renewal may fail unheard: the token still works, and the failure has been logged.
    if (now >= held.renewAt) this.#renew().catch(() => undefined);
    return held;
  }

  #renew(): Promise<Held> {
    if (this.#renewal && Date.now() < this.#renewalStandsUntil) return this.#renewal;
    this.#renewalStandsUntil = Infinity;
    this.#renewal = this.#obtain();
    return this.#renewal;
  }

  async #obtain(): Promise<Held> {
    const askedAt = Date.now();
    try {
      const grant = await this.#request();
      const renewAt = askedAt + grant.lifetimeMs * 0.75;
      const expiresAt = askedAt + grant.lifetimeMs * 0.95;
      this.#held = { ...grant, renewAt, expiresAt };
      this.#renewalStandsUntil = 0;
      return this.#held;
    } catch (error) {
      this.#renewalStandsUntil = Date.now() + this.#pauseAfter(error);
      throw error;
    }
  }

  #pauseAfter(error: unknown): number {
    if (failedAs(error, 'unavailable') && error.retryAfterMs) {
      return Math.min(error.retryAfterMs, LONGEST_PAUSE_MS);
    }
    const canWait = failedAs(error, 'unauthorized') || Date.now() < (this.#held?.expiresAt ?? 0);
    return canWait ? REFUSAL_PAUSE_MS : 0;
  }
}
