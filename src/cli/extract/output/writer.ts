import type { Models } from '../../../extract/models.ts';
import type { ExtractOptions } from '../command.ts';
import type { Result } from '../item.ts';

export interface Writer {
  /** The text to print now. */
  write(results: readonly Result[]): string;
  /** Whatever had to wait for the last result. */
  end(): Iterable<string>;
}

export interface WriterSetup {
  readonly options: ExtractOptions;
  readonly models: Models;
  readonly hasOneInput: boolean;
}
