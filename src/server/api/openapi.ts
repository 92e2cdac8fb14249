// https://spec.openapis.org/oas/v3.1.0
import { z } from 'zod';
import { readManifest } from '../../package/files.ts';
import type { Api, Route } from './route.ts';

const { version } = readManifest();
const REFUSAL = z.object({ error: z.string().describe('The cause, in plain words.') });

export function openApiDocument(apis: readonly Api[], publicUrl: string | undefined): object {
  const paths: Record<string, object> = {};
  const securitySchemes: Record<string, object> = {};
  for (const api of apis) {
    const scheme = api.name.replaceAll(/\W+/g, '-');
    if (api.security) securitySchemes[scheme] = api.security;
    const shared = { tags: [api.name], security: api.security ? [{ [scheme]: [] }] : [] };
    for (const route of api.routes) {
      const path = api.base + route.path.replaceAll(/:(\w+)/g, '{$1}');
      paths[path] = { ...paths[path], [route.method]: { ...shared, ...operation(route) } };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Gleaner', version },
    servers: [{ url: publicUrl ?? '/' }],
    paths,
    components: { securitySchemes },
  };
}

function operation(route: Route<unknown>): object {
  const sent = route.body ? json(route.body, 'input') : route.upload && files(route.upload);
  const given = route.download ? files([route.download]) : route.response && json(route.response);
  return {
    summary: route.summary,
    parameters: [...parameters(route.params, 'path'), ...parameters(route.query, 'query')],
    requestBody: sent && { required: true, content: sent },
    responses: {
      [given ? 200 : 204]: { description: 'Done.', content: given },
      default: { description: 'Refused or failed.', content: json(REFUSAL) },
    },
  };
}

function parameters(object: z.ZodObject | undefined, place: 'path' | 'query'): object[] {
  if (!object) return [];
  const { properties = {}, required = [] } = toJsonSchema(object, 'input');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function json(schema: z.ZodType, io: 'input' | 'output' = 'output'): object {
  return { 'application/json': { schema: toJsonSchema(schema, io) } };
}

function files(mediaTypes: readonly string[]): object {
  return Object.fromEntries(mediaTypes.map((mediaType) => [mediaType, {}]));
}

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}
