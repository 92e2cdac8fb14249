import type { TextReader } from '../../../formats/index.ts';
import type { ExtractOptions } from '../command.ts';

export interface Context {
  readonly options: ExtractOptions;
  readonly reader: TextReader;
}

/** The readers' messages also serve the web app, so the options that help are added here. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /not (?:valid )?UTF-8/,
    'If it is in another encoding, add --encoding windows-1252 or utf-16le.',
  ],
  [/no header row|The line has no "/, 'Name yours with --text-column or --part1.'],
];

export function explain(problem: string): string {
  const hint = HINTS.find(([cause]) => cause.test(problem))?.[1];
  return hint ? `${problem} ${hint}` : problem;
}
