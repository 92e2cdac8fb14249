import type { OutputFormat } from '../command.ts';
import { createJsonlWriter } from './jsonl.ts';
import type { Writer, WriterSetup } from './writer.ts';

export async function createWriter(format: OutputFormat, setup: WriterSetup): Promise<Writer> {
  switch (format) {
    case 'jsonl':
      return createJsonlWriter(setup);
    case 'csv':
      return (await import('./csv.ts')).createCsvWriter(setup);
    case 'table':
      return (await import('./table.ts')).createTableWriter();
    case 'fhir':
      return (await import('./fhir.ts')).createFhirWriter(setup);
  }
}
