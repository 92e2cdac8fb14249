import type { Stage } from '../../pipeline/backfill/run.ts';
import type { RunCounts } from '../../store/runs.ts';
import { count } from '../terminal/tables.ts';
import { formatDuration } from './report.ts';

const TERMINAL_EVERY_MS = 250;
const LOG_EVERY_MS = 10_000;
const CLEAR_LINE = '\r\u001b[K';

export interface Reading {
  readonly stage: Stage;
  readonly seen: number;
  readonly at: number;
}

/** On standard error: one line that counts up in a terminal, and a line now and then in a log. */
export class Progress {
  /** Rates are taken from here, so that a resumed run does not look faster than it is. */
  #first?: Reading;
  #shownAt = performance.now();
  #isShowing = false;
  #isRunning = true;

  show(stage: Stage, { seen }: RunCounts): void {
    const now = { stage, seen, at: performance.now() };
    if (this.#first?.stage.name !== stage.name) this.#first = now;
    const { stderr } = process;
    if (now.at - this.#shownAt < (stderr.isTTY ? TERMINAL_EVERY_MS : LOG_EVERY_MS)) return;
    this.#shownAt = now.at;
    const line = describeProgress(this.#first, now);
    this.#isShowing = stderr.isTTY;
    stderr.write(
      stderr.isTTY ? CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`,
    );
  }

  say(line: string): void {
    this.clear();
    console.error(line);
  }

  clear(): void {
    if (this.#isShowing) process.stderr.write(CLEAR_LINE);
    this.#isShowing = false;
  }

  interrupt(): void {
    if (this.#isRunning) this.say('Stopping.');
  }

  end(): void {
    this.clear();
    this.#isRunning = false;
  }
}

export function describeProgress(first: Reading, now: Reading): string {
  const { name, done, total } = now.stage;
  const ms = now.at - first.at;
  const gained = (done ?? 0) - (first.stage.done ?? 0);
  const seen = now.seen - first.seen;
  const isMeasured = done !== undefined && total !== undefined && done <= total && total > 0;
  const parts = [
    isMeasured ? `${Math.floor((100 * done) / total)}%` : done?.toLocaleString('en'),
    now.seen > 0 && count(now.seen, 'document'),
    seen > 0 && `${((1000 * seen) / ms).toLocaleString('en', { maximumSignificantDigits: 3 })}/s`,
    isMeasured && gained > 0 && `${formatDuration(((total - done) * ms) / gained)} left`,
  ].filter(Boolean);
  return parts.length > 0 ? `${name}: ${parts.join(', ')}` : name;
}
