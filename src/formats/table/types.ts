/** A path, or bytes as they arrive, such as an upload or standard input. */
export type TableSource = string | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Each field that a header provides, with the name that provides it. */
export type ColumnChoice<Field extends string> = readonly (readonly [Field, string])[];

export interface TableOptions<Field extends string> {
  /** The names that each field's column may have, best first. Case, spaces and punctuation are ignored. */
  readonly columns: Readonly<Record<Field, readonly string[]>>;
  /** Replaces the choice by `columns`, where a name's meaning depends on its neighbours. */
  readonly choose?: (names: readonly string[]) => ColumnChoice<Field>;
  /** The fields that the header must have. An inner list asks for any one of its fields. */
  readonly required: readonly (NoInfer<Field> | readonly NoInfer<Field>[])[];
  /** By default, a `.jsonl` or `.ndjson` path or a first character of `{` means JSONL. */
  readonly format?: 'csv' | 'jsonl';
  /** UTF-8 by default. */
  readonly encoding?: string;
}

export interface Row<Field extends string> {
  /** The line of the file on which the row starts, from 1. */
  readonly line: number;
  /** Strings from CSV, and any JSON value from JSONL. A column that is missing gives no key. */
  readonly fields: Readonly<Partial<Record<Field, unknown>>>;
  /** The whole row under the file's own column names. */
  readonly cells: Readonly<Record<string, unknown>>;
  readonly choice: ColumnChoice<Field>;
  readonly problem?: undefined;
}

export interface BadRow {
  readonly line: number;
  /** A sentence that names the cause and quotes no cell. */
  readonly problem: string;
  /** As much of the row as could be made out. */
  readonly cells?: Readonly<Record<string, unknown>>;
}

export interface CsvDialect {
  readonly delimiter: string;
  readonly byteOrderMark: boolean;
}

export interface Table<Field extends string> {
  /** Absent for JSONL. A repeated or empty column name is numbered, so that each is distinct. */
  readonly header?: readonly string[];
  readonly dialect?: CsvDialect;
  readonly choice?: ColumnChoice<Field>;
  /** The rows in order, as many at a time as have arrived. Empty rows are left out. */
  readonly batches: AsyncIterable<readonly (Row<Field> | BadRow)[]>;
}

/** The file as a whole cannot be read. The message names the cause, but not the file. */
export class TableError extends Error {
  override readonly name = 'TableError';
}
