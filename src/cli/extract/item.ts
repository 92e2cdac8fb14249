import type { DocumentHeader } from '../../clinical/record.ts';
import type { Findings, SourceText } from '../../extract/findings.ts';
import type { CsvDialect } from '../../formats/table/types.ts';

/** What the rows of one CSV file share. */
export interface Sheet {
  readonly header: readonly string[];
  readonly dialect?: CsvDialect;
  readonly holdsCertificates: boolean;
}

/** One document of the input. It has a source, a problem or a reason to be skipped. */
export interface Item {
  readonly file: string;
  readonly line?: number;
  /** As the input gives it. */
  readonly id?: unknown;
  readonly source?: SourceText;
  readonly problem?: string;
  readonly skipped?: string;

  /** A row's own columns, and which of them holds a clinical document's text. */
  readonly cells?: Readonly<Record<string, unknown>>;
  readonly textColumn?: string;
  readonly sheet?: Sheet;
  /** The text stands in the input as it is, so its offsets mean something without quotes. */
  readonly isVerbatim?: boolean;
  /** What a FHIR resource says of itself. */
  readonly resource?: DocumentHeader & { readonly textPath?: string };
}

export interface Result {
  readonly item: Item;
  readonly findings?: Findings;
}

export function placeOf({ file, line }: Item): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function nameOf(item: Item): string {
  const { id } = item;
  if (id === undefined) return placeOf(item);
  return typeof id === 'string' ? id : JSON.stringify(id);
}
