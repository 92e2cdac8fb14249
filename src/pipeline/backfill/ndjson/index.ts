// One file of an export, whether it comes from the server or from the disk.
import { inBatches } from '../../../store/batches.ts';
import { giveWay, inGroups } from '../flow.ts';
import { takeIn, type Origin } from '../intake.ts';
import type { Run } from '../run.ts';
import type { Block } from './block.ts';
import type { Parser } from './parser.ts';

export interface NdjsonFile extends Origin {
  readonly name: string;
  readonly blocks: AsyncIterable<Block>;
  /** The last line that an earlier try stored. */
  readonly after: number;
  readonly onStored: (line: number) => Promise<void>;
}

/** A large commit costs less for each document, but hooks in the same process wait for it. */
const ARRIVALS_A_COMMIT = { command: 4000, schedule: 500 };
/** A block of a few long lines counts as this many, so that a commit's blocks fit in memory. */
const LEAST_ARRIVALS_A_BLOCK = 500;

/** Gives the number of lines that are not blank. */
export async function takeNdjson(run: Run, parser: Parser, file: NdjsonFile): Promise<number> {
  const { after } = file;
  const { counts, trigger } = run.record;
  let rows = 0;
  let linesBefore = 0;
  const size = ARRIVALS_A_COMMIT[trigger];
  for await (const blocks of inGroups(file.blocks, size, weightOf)) {
    const { read, unchanged } = counts;
    for (const block of blocks) {
      for (const arrival of block.arrivals) arrival.line = linesBefore + (arrival.line ?? 0);
      rows += block.rows;
      linesBefore += block.lines;
    }
    const arrivals = blocks
      .flatMap((block) => block.arrivals)
      .filter(({ line = 0 }) => line > after);
    for (const batch of inBatches(arrivals, size)) {
      await giveWay();
      await takeIn(run, batch, file);
    }
    parser.readsAhead = counts.read - read >= counts.unchanged - unchanged && linesBefore >= after;
    await file.onStored(Math.max(after, linesBefore));
  }
  // An empty file says that there are none.
  if (rows === 0) run.noteType(file.list);
  return rows;
}

function weightOf({ arrivals }: Block): number {
  return Math.max(LEAST_ARRIVALS_A_BLOCK, arrivals.length);
}
