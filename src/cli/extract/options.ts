import { isResourceId } from '../../fhir/references.ts';
import { readDate, RowError } from '../../pipeline/row-cells.ts';
import { UsageError } from '../errors.ts';
import type { ExtractOptions } from './command.ts';

/** The options with their date in standard form. Throws `UsageError`. */
export function checkOptions(options: ExtractOptions): ExtractOptions {
  const { encoding, patient, part1, part2, kind, textColumn } = options;
  if (encoding !== undefined) checkEncoding(encoding);
  if (patient !== undefined && (options.format !== 'fhir' || !isResourceId(patient))) {
    throw new UsageError('--patient takes the id of a FHIR Patient, and needs --format fhir.');
  }
  if ((part1 ?? part2) && kind && kind !== 'death-certificate') {
    throw new UsageError(`--part1 and --part2 are for death certificates, not --kind ${kind}.`);
  }
  if (part1 && textColumn) throw new UsageError('Give --part1 or --text-column, not both.');
  try {
    return { ...options, date: readDate(options.date, options.dateOrder) };
  } catch (error) {
    throw error instanceof RowError ? new UsageError(`--date: ${error.message}`) : error;
  }
}

function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding).decode();
  } catch {
    throw new UsageError(`--encoding: "${encoding}" is unknown. Try windows-1252 or utf-16le.`);
  }
}
