import { request, RequestError, send, type RequestOptions } from '../lib/request.ts';

export type Query = NonNullable<RequestOptions['query']>;

/** Says when the server no longer knows the session. */
export const sessionEvents = new EventTarget();

export async function call<Result>(path: string, options?: RequestOptions): Promise<Result> {
  return request<Result>(`api/${path}`, options).catch(noticeSignOut);
}

/** Saves an export, and gives the reply's headers. A plain link would save a refusal as the file. */
export async function download(file: string, query: Query): Promise<Headers> {
  const response = await send(`api/exports/${file}`, { query }).catch(noticeSignOut);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download =
    /filename="?([^";]+)/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? file;
  link.click();
  URL.revokeObjectURL(link.href);
  return response.headers;
}

function noticeSignOut(error: unknown): never {
  if (error instanceof RequestError && error.status === 401) {
    sessionEvents.dispatchEvent(new Event('ended'));
  }
  throw error;
}
