/** A refusal, with the server's own words as its message. Status 0 means no answer. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface RequestOptions {
  readonly query?: Readonly<Record<string, string | undefined>>;
  /** Makes the request a POST. A file is sent as it is, and anything else as JSON. */
  readonly body?: unknown;
  readonly token?: string;
}

/** Calls a URL, which may be relative to the page. */
export async function request<Result>(url: string, options?: RequestOptions): Promise<Result> {
  const response = await send(url, options);
  return (response.status === 204 ? undefined : await response.json()) as Result;
}

/** For an answer that is not JSON. */
export async function send(url: string, options: RequestOptions = {}): Promise<Response> {
  const { query = {}, body, token } = options;
  const target = new URL(url, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) target.searchParams.set(name, value);
  }
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(target, {
    method: body === undefined ? 'GET' : 'POST',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
  }).catch(() => {
    throw new RequestError(0, 'Gleaner did not answer. Check the connection and try again.');
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => ({}))) as { error?: string };
  throw new RequestError(
    response.status,
    refusal.error ?? `The server answered with status ${response.status}.`,
  );
}
