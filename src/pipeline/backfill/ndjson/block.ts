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

/** `refine` sees the arrivals of each piece as they are made, so that their texts need not be kept. */
export async function parseBlock(
  pieces: readonly Buffer[],
  baseUrl: string | undefined,
  refine: (arrivals: Arrival[]) => Arrival[] | Promise<Arrival[]>,
): Promise<Block> {
  const refined: Arrival[][] = [];
  let rows = 0;
  let lastLine = 0;
  for await (const batch of rowsOf(pieces)) {
    rows += batch.length;
    const arrivals: Arrival[] = [];
    for (const row of batch) {
      const { line } = row;
      const cells = row.problem === undefined ? row.cells : undefined;
      const problem = cells?.resourceType === TOO_LONG ? ROW_TOO_LONG : row.problem;
      if (problem !== undefined) arrivals.push({ kind: 'gap', line, problem });
      else for (const each of arrivalsOf(cells, baseUrl, line)) arrivals.push(each);
      lastLine = line;
    }
    refined.push(await refine(arrivals));
  }
  const lineEnds = count(pieces, LINE_FEED) || count(pieces, CARRIAGE_RETURN);
  return { lines: Math.max(lineEnds, lastLine), rows, arrivals: refined.flat() };
}

function count(pieces: readonly Buffer[], byte: number): number {
  let found = 0;
  for (const piece of pieces) {
    for (let at = piece.indexOf(byte); at >= 0; at = piece.indexOf(byte, at + 1)) found += 1;
  }
  return found;
}
