// Whether the time to read a document grows only with its length.
import { extractFindings } from '../../src/extract/index.ts';

/** Long enough that both lengths outgrow the young heap. */
const SHORT = 200_000;
const ROUNDS = 2;

function microseconds(text: string): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    extractFindings({ text, date: '2026-06-15' });
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  return Math.min(...times);
}

/** Times `opening` followed by each unit, repeated to two lengths. */
export function printScaling(opening: string, units: Record<string, string>): void {
  for (const [name, unit] of Object.entries(units)) {
    const textOf = (length: number): string =>
      opening + unit.repeat(Math.ceil(length / unit.length));
    // The long text goes first, so that both are timed on warmed code.
    const ratio = microseconds(textOf(10 * SHORT)) / microseconds(textOf(SHORT));
    console.log(`${name}: ten times the text takes ${ratio.toFixed(1)} times as long`);
  }
}
