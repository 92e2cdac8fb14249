// Parses blocks of an export beside the thread that stores them, and reads their plain text.
import { Piscina } from 'piscina';
import type { SourceDocument } from '../../../fhir/chart/documents.ts';
import { loadModels, type ModelFiles } from '../../../extract/models.ts';
import { createTextReader, renditionRank } from '../../../formats/index.ts';
import { createLogger } from '../../../runtime/log.ts';
import { createMetrics } from '../../../runtime/metrics.ts';
import { readDocument } from '../../reading/read-document.ts';
import type { Arrival } from '../arrivals.ts';
import { parseBlock } from './block.ts';

export interface ThreadSetup {
  readonly baseUrl: string | undefined;
  readonly modelFiles: ModelFiles;
}

export interface BlockTask {
  readonly pieces: readonly Uint8Array[];
  /** Whether the documents are likely to be new. Only the store can say. */
  readonly read: boolean;
}

const { baseUrl, modelFiles } = Piscina.workerData as ThreadSetup;
// Only a reading that succeeds is used. One that fails is repeated where it can be reported.
const readers = {
  models: loadModels(modelFiles),
  reader: createTextReader(),
  metrics: createMetrics(),
  log: createLogger('silent'),
};

/** Gives a `Block` as JSON, which crosses threads faster than the objects would. */
export default async function prepare({ pieces, read }: BlockTask): Promise<string> {
  const refine = read ? withReading : (arrival: Arrival) => Promise.resolve(arrival);
  return JSON.stringify(await parseBlock(pieces, baseUrl, refine));
}

async function withReading(arrival: Arrival): Promise<Arrival> {
  if (arrival.kind !== 'item') return arrival;
  const { item, line } = arrival;
  const source = item.document;
  if (!source || !isPlainAndInline(source)) return arrival;
  const reading = await readDocument(readers, source, undefined, {});
  if (reading.state !== 'read') return arrival;
  // The text stays here. What is left shows the store that it was inline.
  const renditions = source.renditions.map(({ path }) => ({ path, data: 'read' }));
  return { kind: 'item', line, item: { ...item, document: { ...source, renditions } }, reading };
}

function isPlainAndInline({ standing, renditions, results }: SourceDocument): boolean {
  const isPlain = renditions.every(
    ({ data, contentType }) => data && renditionRank(contentType) === 0,
  );
  return standing === 'filed' && isPlain && results.length === 0;
}
