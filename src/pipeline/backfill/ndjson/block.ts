import { CARRIAGE_RETURN, LINE_FEED, ROW_TOO_LONG } from '../../../formats/table/blocks.ts';
import { arrivalsOf, type Arrival } from '../arrivals.ts';
import { rowsOf, TOO_LONG } from './lines.ts';

/** Some whole lines of a file, numbered from 1. */
export interface Block {
  readonly lines: number;
  /** How many lines are not blank. */
  readonly rows: number;
  readonly arrivals: readonly Arrival[];
}

/** `refine` sees each arrival as it is made, so that a long text need not be kept. */
export async function parseBlock(
  pieces: readonly Buffer[],
  baseUrl: string | undefined,
  refine: (arrival: Arrival) => Arrival | Promise<Arrival>,
): Promise<Block> {
  const arrivals: Arrival[] = [];
  let rows = 0;
  let lastLine = 0;
  for await (const batch of rowsOf(pieces)) {
    rows += batch.length;
    for (const row of batch) {
      const { line } = row;
      const cells = row.problem === undefined ? row.cells : undefined;
      const problem = cells?.resourceType === TOO_LONG ? ROW_TOO_LONG : row.problem;
      if (problem !== undefined) arrivals.push({ kind: 'gap', line, problem });
      else for (const each of arrivalsOf(cells, baseUrl, line)) arrivals.push(await refine(each));
      lastLine = line;
    }
  }
  const lineEnds = count(pieces, LINE_FEED) || count(pieces, CARRIAGE_RETURN);
  return { lines: Math.max(lineEnds, lastLine), rows, arrivals };
}

function count(pieces: readonly Buffer[], byte: number): number {
  let found = 0;
  for (const piece of pieces) {
    for (let at = piece.indexOf(byte); at >= 0; at = piece.indexOf(byte, at + 1)) found += 1;
  }
  return found;
}
