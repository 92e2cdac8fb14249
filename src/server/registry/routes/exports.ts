import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { localDay } from '../../../clinical/calendar.ts';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { CSV_LISTS, exportCsv, type CsvListName } from '../../../pipeline/registry/csv-exports.ts';
import { exportLabels } from '../../../pipeline/registry/labels.ts';
import type { Route } from '../../api/route.ts';
import { route } from './lists.ts';

const JSONL = 'application/x-ndjson';

export function exportRoutes(gleaner: Gleaner): Route<Author>[] {
  const csvRoutes = (Object.keys(CSV_LISTS) as CsvListName[]).map((name) =>
    route(
      {
        method: 'get',
        path: `/exports/${name}.csv`,
        summary: `The whole list of ${name} rows, safe in a spreadsheet`,
        query: CSV_LISTS[name].filter,
        download: 'text/csv',
      },
      async ({ caller, query, response }) => {
        const text = await exportCsv(gleaner, name, query, caller.actor);
        await send(response.attachment(`${name}-${localDay()}.csv`), text);
      },
    ),
  );
  const labelsRoute = route(
    {
      method: 'get',
      path: '/exports/labels.jsonl',
      summary: 'Reviewed documents as a labelled file. Gleaner-Left-Out counts those not to be had',
      download: JSONL,
    },
    async ({ caller, response }) => {
      // Gathered first, since the count of what is missing must go ahead of the file.
      const lines: string[] = [];
      let leftOut = 0;
      for await (const labelled of exportLabels(gleaner, caller.actor)) {
        if (labelled.problem === undefined) lines.push(labelled.line);
        else leftOut += 1;
      }
      response.attachment(`labels-${localDay()}.jsonl`).type(JSONL);
      await send(response.set('Gleaner-Left-Out', `${leftOut}`), lines);
    },
  );
  return [...csvRoutes, labelsRoute];
}

async function send(response: Response, text: AsyncIterable<string> | string[]): Promise<void> {
  await pipeline(text, response).catch((error: NodeJS.ErrnoException) => {
    // A cancelled download is no fault.
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  });
}
