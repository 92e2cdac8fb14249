import { openTable, type Table, type TableSource } from '../../../formats/table.ts';
import { CARRIAGE_RETURN, LINE_FEED, ROW_TOO_LONG } from '../../../formats/table/blocks.ts';
import { arrivalsOf, type Arrival } from '../arrivals.ts';
import { TOO_LONG } from './long-lines.ts';

/** Some whole lines of a file, numbered from 1. */
export interface Block {
  readonly lineEnds: number;
  /** How many lines are not blank. */
  readonly rows: number;
  readonly arrivals: readonly Arrival[];
}

export async function rowsOf(source: TableSource): Promise<Table<never>['batches']> {
  return (await openTable(source, { format: 'jsonl', columns: {}, required: [] })).batches;
}

/** `refine` sees each arrival as it is made, so that a long text need not be kept. */
export async function parseBlock(
  pieces: readonly Uint8Array[],
  baseUrl: string | undefined,
  refine: (arrival: Arrival) => Promise<Arrival>,
): Promise<Block> {
  const arrivals: Arrival[] = [];
  let rows = 0;
  for await (const batch of await rowsOf(pieces)) {
    rows += batch.length;
    for (const row of batch) {
      const { line } = row;
      const cells = row.problem === undefined ? row.cells : undefined;
      const problem = cells?.resourceType === TOO_LONG ? ROW_TOO_LONG : row.problem;
      if (problem !== undefined) arrivals.push({ kind: 'gap', line, problem });
      else for (const each of arrivalsOf(cells, baseUrl, line)) arrivals.push(await refine(each));
    }
  }
  const lineEnds = count(pieces, LINE_FEED) || count(pieces, CARRIAGE_RETURN);
  return { lineEnds, rows, arrivals };
}

function count(pieces: readonly Uint8Array[], byte: number): number {
  let found = 0;
  for (const { buffer, byteOffset, byteLength } of pieces) {
    const bytes = Buffer.from(buffer, byteOffset, byteLength);
    for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) found += 1;
  }
  return found;
}
