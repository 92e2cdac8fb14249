import { existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { CSV_LISTS, exportCsv } from '../../pipeline/registry/csv-exports.ts';
import { exportLabels } from '../../pipeline/registry/labels.ts';
import { refreshSummaries } from '../../pipeline/summaries/index.ts';
import { guidelineIn } from '../../pipeline/summaries/summarise.ts';
import { findAnyRules } from '../../store/registry/summaries.ts';
import { EXIT, UsageError } from '../errors.ts';
import { operator } from '../operator.ts';
import { alreadyExists, writeWhole } from '../output-file.ts';
import { withGleaner } from '../with-gleaner.ts';
import type { ExportOptions, LISTS } from './command.ts';

type ListName = (typeof LISTS)[number];

export async function runExport(list: ListName, options: ExportOptions): Promise<void> {
  const { out, force, ...given } = options;
  const filter = readFilter(list, given);
  if (out && !force && existsSync(out)) throw alreadyExists(out);
  await withGleaner(async (gleaner) => {
    if (list === 'labels') return write(labelledLines(gleaner, operator()), out);
    await requireSameGuideline(gleaner);
    await refreshSummaries(gleaner);
    return write(await exportCsv(gleaner, list, filter, operator()), out);
  });
}

function readFilter(list: ListName, given: Readonly<Record<string, unknown>>): object {
  const schema = list === 'labels' ? z.strictObject({}) : CSV_LISTS[list].filter;
  const typed = Object.entries(given).map(([key, value]) => [
    key,
    key === 'surgeon' ? value : String(value).toLowerCase(),
  ]);
  const { data, error } = schema.safeParse(Object.fromEntries(typed));
  if (data) return data;
  const flag = (key: unknown): string =>
    `--${String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const problems = error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `"${list}" has no filter ${issue.keys.map(flag).join(' or ')}.`
      : `${flag(issue.path[0])}: ${issue.message}.`,
  );
  throw new UsageError(problems.join('\n'));
}

/** A shell that lacks the service's setting must not redecide the whole worklist. */
async function requireSameGuideline({ db, guideline }: Gleaner): Promise<void> {
  const rules = await findAnyRules(db);
  if (!rules || guidelineIn(rules) === guideline.name) return;
  throw new UsageError(
    `The registry follows ${guidelineIn(rules)}, but GLEANER_GUIDELINE here means ${guideline.name}. Use the service's setting, or restart the service with the new one.`,
  );
}

async function* labelledLines(gleaner: Gleaner, actor: string): AsyncGenerator<string> {
  let documents = 0;
  for await (const labelled of exportLabels(gleaner, actor)) {
    documents += 1;
    if (labelled.problem === undefined) {
      yield labelled.line;
      continue;
    }
    console.error(`${labelled.reference} is left out. ${labelled.problem}`);
    process.exitCode = EXIT.inputFailed;
  }
  if (documents === 0) console.error('No finding has been reviewed yet.');
}

function write(text: AsyncIterable<string>, path: string | undefined): Promise<void> {
  return path ? writeWhole(path, text) : pipeline(text, process.stdout, { end: false });
}
