import { EXIT } from '../errors.ts';
import { warn } from './streams.ts';

const MOST_LISTED = 20;

/** Lists what could not be read, and makes the command exit with 1. */
export function reportProblems(problems: readonly string[], consequence: string): void {
  for (const problem of problems.slice(0, MOST_LISTED)) warn(problem);
  if (problems.length > MOST_LISTED) console.error(`…and ${problems.length - MOST_LISTED} more.`);
  console.error(`gleaner: ${consequence}`);
  process.exitCode = EXIT.inputFailed;
}
