// Parses blocks of an export beside the thread that stores them, and reads their plain text.
import { Piscina } from 'piscina';
import type { SourceDocument } from '../../../fhir/chart/documents.ts';
import { loadModels, type ModelFiles } from '../../../extract/models.ts';
import { createTextReader, renditionRank } from '../../../formats/index.ts';
import { readDocument } from '../../reading/read-document.ts';
import type { Arrival } from '../arrivals.ts';
import { parseBlock, type Block } from './block.ts';
import { extractingTogether } from './together.ts';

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
const models = loadModels(modelFiles);
const readers = { models, reader: createTextReader(), extract: extractingTogether(models) };

// Node's own pool holds some twenty notes, and each new pool is work for the collector.
Buffer.poolSize = 256 * 1024;

export default function prepare({ pieces, read }: BlockTask): Promise<Block> {
  const buffers = pieces.map((each) => Buffer.from(each.buffer, each.byteOffset, each.length));
  return parseBlock(buffers, baseUrl, (arrivals) =>
    read ? Promise.all(arrivals.map(withReading)) : arrivals,
  );
}

/** A reading that fails is dropped, and repeated where it can be reported. */
async function withReading(arrival: Arrival): Promise<Arrival> {
  if (arrival.kind !== 'item') return arrival;
  const { document, fact } = arrival.item;
  if (!document || !isPlainAndInline(document)) return arrival;
  const reading = await readDocument(readers, document, undefined, {});
  if (reading.state !== 'read') return arrival;
  return { kind: 'reading', line: arrival.line, json: JSON.stringify(reading), fact };
}

function isPlainAndInline({ standing, renditions, results }: SourceDocument): boolean {
  const isPlain = renditions.every(
    ({ data, contentType }) => data && renditionRank(contentType) === 0,
  );
  return standing === 'filed' && renditions.length > 0 && isPlain && results.length === 0;
}
