import { promisify } from 'node:util';
import express from 'express';
import { z } from 'zod';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { plainText } from '../../../pipeline/registry/filters.ts';
import {
  removeUpload,
  TableError,
  uploadCertificates,
} from '../../../pipeline/registry/uploads.ts';
import type { Answer, Route } from '../../api/route.ts';
import { HttpError } from '../../http-error.ts';
import { route } from './lists.ts';

const readFile = promisify(express.raw({ type: () => true, limit: '100mb' }));

const uploadView = z.object({
  batch: z.string(),
  added: z.int(),
  repeated: z.int().describe('Rows that the registry had already.'),
  undated: z.int().describe('Rows whose date is unclear, and which are stored without one.'),
  unreadable: z.int(),
  problems: z.array(z.object({ line: z.int(), problem: z.string() })).describe('The first few.'),
});

export type UploadView = Answer<typeof uploadView>;

export function uploadRoutes(gleaner: Gleaner): Route<Author>[] {
  return [
    route(
      {
        method: 'post',
        path: '/uploads',
        summary: 'Read and store a batch of death certificates',
        query: z.strictObject({
          name: plainText(255).min(1).default('Upload'),
          dateOrder: z.enum(['mdy', 'dmy']).optional().describe('For dates such as 3/9/2024.'),
        }),
        upload: ['text/csv', 'application/x-ndjson'],
        response: uploadView,
      },
      async ({ caller, query, request, response }) => {
        await readFile(request, response);
        const bytes = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
        return uploadCertificates(gleaner, { ...query, bytes }, caller).catch((error: unknown) => {
          throw error instanceof TableError ? new HttpError(422, error.message) : error;
        });
      },
    ),
    route(
      {
        method: 'post',
        path: '/uploads/:id/removal',
        summary: 'Remove an uploaded batch, with the verdicts on it',
        params: z.object({ id: z.hex().max(100) }),
      },
      ({ caller, params }) => removeUpload(gleaner, params.id, caller),
    ),
  ];
}
