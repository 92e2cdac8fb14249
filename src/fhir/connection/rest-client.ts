import { Client, type FhirResource as KitResource, type RequestOptions } from 'fhir-kit-client';
import { jsonOf, type Reply } from './http.ts';
import type { Caller, Interaction, Transport } from './transport.ts';

interface Sending extends RequestOptions {
  readonly interaction: Interaction;
  readonly caller: Caller;
}

/** What a call to the client resolves to: the body may be empty, and the headers matter. */
interface Answer extends KitResource {
  readonly reply: Reply;
}

/**
 * fhir-kit-client forms each FHIR interaction, and the transport carries it. The library's own
 * last step is replaced because it reads a reply of any size, quotes URLs in its errors, and logs
 * patient data when DEBUG is set.
 */
export class RestClient {
  readonly #client: Client;

  constructor(baseUrl: string, transport: Transport) {
    this.#client = new Client({ baseUrl });
    this.#client.httpClient.request = async (method, path, options, body): Promise<Answer> => {
      const { interaction, caller, headers } = options as Sending;
      const reply = await transport.send(
        {
          interaction,
          method,
          url: path === '/' ? baseUrl : path,
          reach: 'api',
          headers: { accept: 'application/fhir+json', ...headers },
          body: body === undefined ? undefined : JSON.stringify(body),
          isWrite: method !== 'GET',
        },
        caller,
      );
      return { resourceType: 'Answer', reply };
    };
  }

  async send(
    sending: Sending,
    call: (client: Client, options: RequestOptions) => Promise<KitResource>,
  ): Promise<Reply> {
    const answer = (await call(this.#client, sending)) as Answer;
    return answer.reply;
  }

  async json(...parameters: Parameters<RestClient['send']>): Promise<unknown> {
    return jsonOf(await this.send(...parameters));
  }
}
