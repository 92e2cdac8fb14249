import { randomBytes } from 'node:crypto';
import { OperationOutcomeError, unauthorized } from '@medplum/core';
import type { Request } from 'express';
import type { JSONWebKeySet } from 'jose';
import { LRUCache } from 'lru-cache';
import { OPEN_ACCESS, type Grant } from '../access.ts';
import { Keys } from './keys.ts';
import type { User } from './users.ts';

export interface Client {
  readonly clientId: string;
  /** Matched exactly. Their origins may also call the hospital from a browser. */
  readonly redirectUris?: readonly string[];
  /** Public keys, for Backend Services. */
  readonly jwks?: JSONWebKeySet;
}

export interface Launch {
  readonly patientId: string;
  /** A Practitioner, by id or by reference; the demo's clinician unless given. */
  readonly userId?: string;
  /** From a card's link, to hand to the app with its token. */
  readonly appContext?: string;
}

/** What an authorisation code stands for. */
export interface Approval {
  readonly clientId: string;
  readonly redirectUri: string;
  readonly codeChallenge: string;
  readonly scope: string;
  readonly user: User;
  readonly nonce?: string;
  readonly launch?: Launch;
}

export interface AccessToken {
  readonly access_token: string;
  readonly token_type: 'Bearer';
  readonly expires_in: number;
  readonly scope: string;
  readonly patient?: string;
}

export const SECONDS = { code: 60, launch: 600, serviceToken: 300, userToken: 3600 };

/** Unguessable strings that stand for something until they expire. */
class Tickets<T extends object> extends LRUCache<string, T> {
  constructor() {
    super({ max: 20_000 });
  }

  issue(value: T, seconds: number): string {
    const ticket = randomBytes(32).toString('base64url');
    this.set(ticket, value, { ttl: seconds * 1000 });
    return ticket;
  }
}

/** All that the authorisation server remembers. */
export class Authority {
  readonly keys = new Keys();
  readonly clients = new Map<string, Client>();
  readonly launches = new Tickets<Launch>();
  readonly codes = new Tickets<Approval>();
  readonly usedAssertions = new Set<string>();
  readonly #tokens = new Tickets<Grant>();
  readonly issuer: string;
  readonly fhirUrl: string;
  readonly tokenUrl: string;
  readonly jwksUrl: string;

  constructor(issuer: string, fhirUrl: string) {
    this.issuer = issuer;
    this.fhirUrl = fhirUrl;
    this.tokenUrl = `${issuer}/auth/token`;
    this.jwksUrl = `${issuer}/.well-known/jwks.json`;
  }

  issueToken(grant: Grant, seconds: number): AccessToken {
    return {
      access_token: this.#tokens.issue(grant, seconds),
      token_type: 'Bearer',
      expires_in: seconds,
      scope: grant.scope,
      patient: grant.patientId,
    };
  }

  grantOf({ headers: { authorization } }: Request): Grant {
    if (authorization === undefined) return OPEN_ACCESS;
    const grant = this.#tokens.get(/^Bearer (.+)$/i.exec(authorization)?.[1] ?? '');
    if (!grant) throw new OperationOutcomeError(unauthorized);
    return grant;
  }

  clientOrigins(): string[] {
    const uris = [...this.clients.values()].flatMap(({ redirectUris = [] }) => redirectUris);
    return uris.map((uri) => new URL(uri).origin);
  }
}
