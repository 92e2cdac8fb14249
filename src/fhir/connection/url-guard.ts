import { FhirError } from '../errors.ts';

/**
 * How far a request may go.
 * - `api`: under the FHIR base only.
 * - `attachment`: also elsewhere on the server's origin and to listed hosts, without the token.
 * - `export`: the same, but the token covers the origin, as Epic serves exports beside its base.
 */
export type Reach = 'api' | 'attachment' | 'export';

export interface Destination {
  readonly url: URL;
  readonly takesToken: boolean;
}

const DOUBLED_PORT = /^(https?:\/\/[^/?#]*?)(:\d{1,5})\2(?=[/?#]|$)/i;
const ENCODED_PATH_MARK = /%(?:25){0,3}(2e|2f|5c|3b)/gi;
const PARENT_SEGMENT = /[/\\]\.\.(?:[/\\;]|$)/;

/** Decides where a URL that came from outside may lead, and whether the token goes along. */
export class UrlGuard {
  readonly #base: URL;
  readonly #basePath: string;
  readonly #listedOrigins: ReadonlySet<string>;

  constructor(baseUrl: string, listedOrigins: readonly string[]) {
    this.#base = new URL(`${baseUrl}/`);
    this.#basePath = this.#base.pathname.slice(0, -1);
    this.#listedOrigins = new Set(listedOrigins);
  }

  /** Throws `blocked`. `from` is the URL whose reply named the link in a header. */
  admit(link: string, reach: Reach, from?: URL): Destination {
    const url = this.resolve(link, from);
    if (!url || url.username || url.password || !/^https?:$/.test(url.protocol)) {
      throw new FhirError('blocked', 'The URL is malformed.');
    }
    if (url.origin === this.#base.origin) return this.#admitOnServer(url, reach);
    if (reach === 'api') throw new FhirError('blocked', 'The URL leads away from the FHIR server.');
    if (this.#listedOrigins.has(url.origin)) return { url, takesToken: false };
    throw new FhirError(
      'blocked',
      'The URL leads to a host that GLEANER_ATTACHMENT_HOSTS does not list.',
    );
  }

  /** The URL that a server meant by a link, or undefined when it is malformed. */
  resolve(link: string, from?: URL): URL | undefined {
    const repaired = link.trim().replace(DOUBLED_PORT, '$1$2');
    const relative = !from && this.#isRootedAtBase(repaired) ? `.${repaired}` : repaired;
    const base = (from ?? this.#base).href;
    if (/^(?:#|$)/.test(relative) || !URL.canParse(relative, base)) return undefined;
    const url = new URL(relative, base);
    if (this.#isBehindProxy(url)) {
      url.protocol = this.#base.protocol;
      url.port = '';
    }
    return url;
  }

  #admitOnServer(url: URL, reach: Reach): Destination {
    if (climbs(url.pathname)) throw new FhirError('blocked', 'The URL is malformed.');
    if (this.#isUnderBase(url.pathname)) {
      url.pathname = this.#basePath + url.pathname.slice(this.#basePath.length);
      return { url, takesToken: true };
    }
    if (reach === 'api') throw new FhirError('blocked', 'The URL leads outside the FHIR base.');
    return { url, takesToken: reach === 'export' };
  }

  /** Case is ignored, as servers on IIS ignore it; the request then takes the configured one. */
  #isUnderBase(path: string): boolean {
    return `${path}/`.toLowerCase().startsWith(this.#base.pathname.toLowerCase());
  }

  /** "/Binary/1" starts at the FHIR base, but "/fhir/Binary/1" at the host. */
  #isRootedAtBase(link: string): boolean {
    const path = /^\/[A-Z][a-z][A-Za-z]+(?:\/[^?]*|(?=\?))/.exec(link)?.[0];
    return path !== undefined && !this.#isUnderBase(path);
  }

  /** A server behind a proxy may write its inner port, or http, into links to itself. */
  #isBehindProxy(url: URL): boolean {
    return (
      this.#base.port === '' &&
      url.hostname === this.#base.hostname &&
      !this.#listedOrigins.has(url.origin) &&
      this.#isUnderBase(url.pathname)
    );
  }
}

/** Some servers decode "..%2f" or drop the ";" of "..;" before they route. */
function climbs(path: string): boolean {
  const decoded = path.replace(ENCODED_PATH_MARK, (_, hex: string) =>
    decodeURIComponent(`%${hex}`),
  );
  return PARENT_SEGMENT.test(decoded);
}

/** An id as one path segment. URLs have no way to escape "." and "..", so those are refused. */
export function pathSegment(id: string): string {
  if (/^\.{0,2}$|\p{Surrogate}/u.test(id)) {
    throw new FhirError('blocked', 'The id cannot be part of a URL.');
  }
  return encodeURIComponent(id);
}
