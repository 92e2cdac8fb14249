import type { Bundle, FhirResource } from 'fhir/r4.js';
import type { Capabilities, Download, FhirClient, Page, Saved } from '../client.ts';
import { FhirError } from '../errors.ts';
import { downloadAttachment } from './attachments.ts';
import { capabilitiesFrom, type CapabilityCache } from './capabilities.ts';
import { fixedToken, type TokenSource } from './credentials/tokens.ts';
import type { Reply } from './http.ts';
import { isResource, toPage } from './pages.ts';
import type { RestClient } from './rest-client.ts';
import { savedEntries, savedFrom } from './saved.ts';
import type { Caller, Transport } from './transport.ts';
import { pathSegment } from './url-guard.ts';

/** What all clients of one server share, whichever token they carry. */
export interface Server {
  readonly baseUrl: string;
  readonly transport: Transport;
  readonly rest: RestClient;
  readonly capabilities: CapabilityCache;
  readonly ownTokens: TokenSource | undefined;
}

/** Servers that filter after paging send runs of empty pages, but none this long. */
const MAX_EMPTY_PAGES = 1000;
/** HAPI otherwise replays a search for a minute, hiding what was just written. */
const FRESH = { 'cache-control': 'no-cache' };

export class FhirConnection implements FhirClient {
  readonly baseUrl: string;
  readonly hasOwnCredentials: boolean;
  readonly #server: Server;
  readonly #caller: Caller;

  constructor(server: Server, caller: Caller) {
    this.baseUrl = server.baseUrl;
    this.hasOwnCredentials = server.ownTokens !== undefined;
    this.#server = server;
    this.#caller = caller;
  }

  /** For requests that are not FHIR interactions, such as those of a bulk export. */
  get channel(): { readonly transport: Transport; readonly caller: Caller } {
    return { transport: this.#server.transport, caller: this.#caller };
  }

  withToken(token: string): FhirConnection {
    return new FhirConnection(this.#server, { ...this.#caller, tokens: fixedToken(token) });
  }

  inBackground(): FhirConnection {
    return new FhirConnection(this.#server, { ...this.#caller, background: true });
  }

  /** Aborts what is in flight, for every client of this server. */
  close(): void {
    this.#server.transport.http.close();
  }

  capabilities(): Promise<Capabilities> {
    return this.#server.capabilities.get(async () => capabilitiesFrom(await this.metadata()));
  }

  /** The CapabilityStatement as sent. Never in the background: a hook may be sharing the wait. */
  metadata(): Promise<unknown> {
    const caller = { ...this.#caller, background: false };
    return this.#server.rest.json({ interaction: 'capabilities', caller }, (client, options) =>
      client.capabilityStatement(options),
    );
  }

  /** The server's own time, which `_lastUpdated` is measured by. Undefined when it gives none. */
  async clock(): Promise<number | undefined> {
    const { headers } = await this.#server.transport.send(
      {
        interaction: 'capabilities',
        method: 'GET',
        url: 'metadata',
        reach: 'api',
        headers: { accept: 'application/fhir+json', ...FRESH },
        expects: (status) => status >= 400 && status < 500,
      },
      this.#caller,
    );
    return Date.parse(headers.get('date') ?? '') || undefined;
  }

  async read(type: string, id: string): Promise<FhirResource> {
    const resource = await this.#server.rest.json(
      { interaction: 'read', caller: this.#caller },
      (client, options) => client.read({ ...addressOf(type, id), options }),
    );
    if (isResource(resource) && resource.resourceType === type) return resource;
    throw new FhirError('malformed', 'The reply is not the resource that was asked for.');
  }

  async *search(query: string): AsyncGenerator<Page> {
    const { rest, transport } = this.#server;
    const visited = new Set<string>();
    let emptyPages = 0;
    let link: string | undefined = query;
    while (link !== undefined) {
      // Tomcat refuses a bare "|" in a query.
      const url: string = transport.guard.admit(link, 'api').url.href.replaceAll('|', '%7C');
      if (visited.has(url) || emptyPages >= MAX_EMPTY_PAGES) {
        throw new FhirError('malformed', 'The pages of a search do not end.');
      }
      visited.add(url);
      const bundle = await rest.json(
        { interaction: 'search', caller: this.#caller, headers: FRESH },
        (client, options) => client.request(url, { options }),
      );
      const page = toPage(bundle as Bundle, transport.guard, url);
      emptyPages = page.resources.length === 0 ? emptyPages + 1 : 0;
      yield page;
      link = page.next;
    }
  }

  toPage(bundle: Bundle): Page {
    return toPage(bundle, this.#server.transport.guard);
  }

  async download(url: string, contentType?: string): Promise<Download> {
    const { transport } = this.#server;
    const get = (accept: string): Promise<Reply> =>
      transport.send(
        { interaction: 'download', method: 'GET', url, reach: 'attachment', headers: { accept } },
        this.#caller,
      );
    const isOnFhirApi = transport.guard.admit(url, 'attachment').takesToken;
    return downloadAttachment(get, isOnFhirApi, contentType);
  }

  async create(
    resource: FhirResource,
    { ifNoneExist }: { readonly ifNoneExist?: string } = {},
  ): Promise<Saved> {
    const { resourceType } = resource;
    const headers = ifNoneExist === undefined ? undefined : { 'if-none-exist': ifNoneExist };
    const reply = await this.#server.rest.send(
      { interaction: 'create', caller: this.#caller, headers },
      (client, options) => client.create({ resourceType, body: { ...resource }, options }),
    );
    return savedFrom(reply, resourceType);
  }

  async update(
    resource: FhirResource,
    { ifMatch }: { readonly ifMatch?: string } = {},
  ): Promise<Saved> {
    const address = addressOf(resource.resourceType, resource.id ?? '');
    const headers = ifMatch === undefined ? undefined : { 'if-match': asEtag(ifMatch) };
    const reply = await this.#server.rest.send(
      { interaction: 'update', caller: this.#caller, headers },
      (client, options) => client.update({ ...address, body: { ...resource }, options }),
    );
    return savedFrom(reply, resource.resourceType, resource.id);
  }

  async transaction(bundle: Bundle): Promise<Saved[]> {
    const reply = await this.#server.rest.send(
      { interaction: 'transaction', caller: this.#caller },
      (client, options) => client.transaction({ body: { ...bundle }, options }),
    );
    return savedEntries(reply, bundle.entry ?? []);
  }
}

function addressOf(type: string, id: string): { resourceType: string; id: string } {
  if (/^[A-Z][A-Za-z]+$/.test(type)) return { resourceType: type, id: pathSegment(id) };
  throw new FhirError('blocked', 'That is not the name of a resource type.');
}

function asEtag(version: string): string {
  return version.endsWith('"') ? version : `W/"${version}"`;
}
