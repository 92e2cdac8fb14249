// One file of an export, whether it comes from the server or from the disk.
import { inBatches } from '../../../store/batches.ts';
import { giveWay } from '../flow.ts';
import { takeIn, type Origin } from '../intake.ts';
import type { Run } from '../run.ts';
import type { Parser } from './parser.ts';

export interface NdjsonFile extends Pick<Origin, 'content'> {
  readonly name: string;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The last line that an earlier try stored. */
  readonly after: number;
  readonly onStored: (line: number) => Promise<void>;
}

/** The name under which an export's gaps and cursor are kept. */
export const EXPORT = 'export';

/** A commit then costs little for each document, and still ends within some milliseconds. */
const ARRIVALS_A_COMMIT = 500;

/** Gives the number of lines that are not blank. */
export async function takeNdjson(run: Run, parser: Parser, file: NdjsonFile): Promise<number> {
  const { name, content, after } = file;
  const { counts } = run.record;
  let rows = 0;
  let linesBefore = 0;
  for await (const block of parser.blocksOf(file.chunks)) {
    const { read, unchanged } = counts;
    for (const arrival of block.arrivals) arrival.line = linesBefore + (arrival.line ?? 0);
    const arrivals = block.arrivals.filter(({ line = 0 }) => line > after);
    for (const batch of inBatches(arrivals, ARRIVALS_A_COMMIT)) {
      await giveWay();
      await takeIn(run, batch, { list: EXPORT, name, content });
    }
    rows += block.rows;
    linesBefore += block.lineEnds;
    parser.readsAhead = counts.read - read >= counts.unchanged - unchanged && linesBefore >= after;
    await file.onStored(Math.max(after, linesBefore, arrivals.at(-1)?.line ?? 0));
  }
  return rows;
}
