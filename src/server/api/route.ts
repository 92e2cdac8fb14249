import type { Request, Response } from 'express';
import type { z } from 'zod';

/** One operation. Its schemas validate each call, and the OpenAPI document is made from them. */
interface Contract {
  readonly method: 'get' | 'post';
  /** Below the API's base, as Express writes it: "/patients/:id". */
  readonly path: string;
  readonly summary: string;
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** In place of `body`: the media types of a file that the handler reads from the request. */
  readonly upload?: readonly string[];
  /** Keys that it does not name are never sent. */
  readonly response?: z.ZodType;
  /** In place of `response`: the media type of a file that the handler writes to the response. */
  readonly download?: string;
}

export interface Call<Caller, Params = unknown, Query = unknown, Body = unknown> {
  readonly caller: Caller;
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly request: Request;
  readonly response: Response;
}

export interface Route<Caller> extends Contract {
  handle(call: Call<Caller>): unknown;
}

/** Routes that share a base path and a way of signing in. */
export interface Api<Caller = unknown> {
  readonly name: string;
  /** Such as "/app/api". */
  readonly base: string;
  /** An OpenAPI Security Scheme Object. Absent for an open API. */
  readonly security?: Readonly<Record<string, string>>;
  /** Runs before the body is read, and throws an `HttpError` to refuse. */
  authenticate(request: Request): Caller | Promise<Caller>;
  readonly routes: readonly Route<Caller>[];
}

type DeepReadonly<Value> = { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

/** What a handler must give for a schema, and what a page receives. */
export type Answer<Schema extends z.ZodType> = DeepReadonly<z.input<Schema>>;

type Declare<Caller> = <
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Result extends z.ZodType = z.ZodVoid,
>(
  contract: Contract & { params?: Params; query?: Query; body?: Body; response?: Result },
  handle: (
    call: Call<Caller, z.output<Params>, z.output<Query>, z.output<Body>>,
  ) => NoInfer<Answer<Result> | Promise<Answer<Result>>>,
) => Route<Caller>;

/** Gives the function that declares a route whose handler is typed by its schemas. */
export function routesFor<Caller>(): Declare<Caller> {
  return (contract, handle) => ({ ...contract, handle });
}
