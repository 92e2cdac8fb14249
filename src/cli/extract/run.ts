import { extractBatch } from '../../extract/batch.ts';
import { loadModels, type Models } from '../../extract/models.ts';
import { createTextReader } from '../../formats/index.ts';
import { EXIT, UsageError } from '../errors.ts';
import { siteModelFiles } from '../site-models.ts';
import type { ExtractOptions, OutputFormat } from './command.ts';
import { listInputs, STANDARD_INPUT } from './input/files.ts';
import { formatByName } from './input/format.ts';
import { readInputs } from './input/index.ts';
import { placeOf, type Item, type Result } from './item.ts';
import { checkOptions } from './options.ts';
import { createWriter } from './output/index.ts';
import { print, warn } from '../terminal/streams.ts';

export async function runExtract(paths: readonly string[], given: ExtractOptions): Promise<void> {
  const options = checkOptions(given);
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new UsageError('Name a file or a folder, or pipe text in. See gleaner extract --help.');
  }
  const models = loadModels(await siteModelFiles());
  const inputs = listInputs(paths.length > 0 ? paths : [STANDARD_INPUT]);
  const writer = await createWriter(options.format ?? defaultFormat(paths, options), {
    options,
    models,
    hasOneInput: inputs.length === 1,
  });
  const reader = createTextReader();
  let count = 0;
  try {
    for await (const items of readInputs(inputs, { options, reader })) {
      count += items.length;
      const results = await extract(items, models);
      results.filter(({ item }) => item.problem !== undefined).forEach(({ item }) => report(item));
      await print(writer.write(results));
    }
    for (const piece of writer.end()) await print(piece);
    if (count === 0) {
      warn('gleaner: The input holds no document.');
      process.exitCode = EXIT.inputFailed;
    }
  } finally {
    await reader.close();
  }
}

function defaultFormat(paths: readonly string[], { input }: ExtractOptions): OutputFormat {
  if (process.stdout.isTTY) return 'table';
  const areCsv = paths.length > 0 && paths.every((path) => formatByName(path) === 'csv');
  return input === 'csv' || (!input && areCsv) ? 'csv' : 'jsonl';
}

async function extract(items: readonly Item[], models: Models): Promise<Result[]> {
  try {
    const sources = items.map(({ source }) => source).filter((source) => source !== undefined);
    const findings = await extractBatch(sources, models);
    let next = 0;
    return items.map((item) => ({ item, findings: item.source && findings[next++] }));
  } catch (error) {
    const { name } = error as Error;
    if (name === 'ModelFileError') throw error;
    // One document must not take the others with it.
    if (items.length > 1)
      return (await Promise.all(items.map((item) => extract([item], models)))).flat();
    // Its message could quote the text.
    const problem = `Gleaner failed on this document (${name}).`;
    return items.map((item) => ({ item: { ...item, problem } }));
  }
}

function report(item: Item): void {
  const resource = item.resource ? `${item.resource.reference}: ` : '';
  warn(`${placeOf(item)}: ${resource}${item.problem}`);
  process.exitCode = EXIT.inputFailed;
}
