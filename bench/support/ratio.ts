// Machines differ and are shared, so every figure is a ratio of two timings from one run.

/** Does the work once. It may give its own cost, such as CPU seconds, in place of the time taken. */
export type Contender = () => Promise<number | void> | number | void;

export interface Comparison {
  /** The subject's speed as a share of the floor's: 0.25 takes four times as long. */
  readonly ratio: number;
  readonly floorSeconds: number;
  readonly subjectSeconds: number;
}

export interface Target {
  readonly atLeast?: number;
  readonly atMost?: number;
}

export async function secondsFor(contender: Contender): Promise<number> {
  const start = performance.now();
  const cost = await contender();
  return typeof cost === 'number' ? cost : (performance.now() - start) / 1000;
}

/** Runs the two in turn, so that both meet the same load, and gives the median round. */
export async function compare(
  floor: Contender,
  subject: Contender,
  rounds = 3,
): Promise<Comparison> {
  const results: Comparison[] = [];
  for (let round = 0; round < rounds; round += 1) {
    const floorSeconds = await secondsFor(floor);
    const subjectSeconds = await secondsFor(subject);
    results.push({ ratio: floorSeconds / subjectSeconds, floorSeconds, subjectSeconds });
  }
  return results.sort((a, b) => a.ratio - b.ratio)[Math.floor(rounds / 2)]!;
}

/** Prints one figure. A missed target fails the benchmark, which still runs to its end. */
export function report(label: string, value: number, { atLeast, atMost }: Target = {}): void {
  const isMissed = value < (atLeast ?? -Infinity) || value > (atMost ?? Infinity);
  const notes = [
    atLeast !== undefined && `at least ${atLeast}`,
    atMost !== undefined && `at most ${atMost}`,
    isMissed && 'MISSED',
  ].filter(Boolean);
  const shown = value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  console.log(`  ${label.padEnd(64)} ${shown.padStart(9)}  ${notes.join(', ')}`.trimEnd());
  if (isMissed) process.exitCode = 1;
}
