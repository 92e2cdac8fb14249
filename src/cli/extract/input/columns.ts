import { chooseColumns, columnKey } from '../../../formats/table/columns.ts';
import type { ColumnChoice, TableOptions } from '../../../formats/table/types.ts';
import { namesTheForm } from '../../../pipeline/certificate-columns.ts';
import {
  chooseCertificateColumns,
  columnProblem,
  columnsOf,
  type CertificateField,
} from '../../../pipeline/certificate-rows.ts';
import type { ExtractOptions } from '../command.ts';

export type Field = CertificateField | 'text' | 'kind' | 'resourceType';

const DOCUMENTS = ['note', 'report', 'document', 'doc'];
const about = (what: string): string[] => DOCUMENTS.map((document) => `${document} ${what}`);

export const NOTE_COLUMNS = {
  id: ['id', ...about('id'), 'accession number', 'accession'],
  text: ['text', ...about('text'), 'note', 'report', 'notes', 'narrative', 'content', 'body'],
  date: [
    'date',
    ...about('date'),
    'date of service',
    'service date',
    'encounter date',
    'visit date',
    'chart date',
  ],
  kind: ['kind'],
} as const;

export function tableOptions(options: ExtractOptions): TableOptions<Field> {
  const { textColumn = 'text', part1: [firstLine = 'cause a'] = [] } = options;
  return {
    columns: {
      ...NOTE_COLUMNS,
      text: [options.part1 ? firstLine : textColumn],
      partI: [options.textColumn ?? firstLine],
      partII: [],
      unplaced: [],
      resourceType: [options.part1 ? firstLine : textColumn],
    },
    choose: (names) => choose(names, options),
    required: [['text', 'partI', 'resourceType']],
  };
}

export function holdsCertificates(choice: ColumnChoice<string>): boolean {
  return choice.some(({ 0: field }) => field === 'partI');
}

/** What is wrong with a CSV file's header, such as the lack of a column that was asked for. */
export function headerProblem(
  choice: ColumnChoice<Field>,
  options: ExtractOptions,
): string | undefined {
  const asked = { id: options.idColumn, date: options.dateColumn, kind: options.kindColumn };
  const missing = Object.entries(asked).find(
    ([field, name]) => name !== undefined && columnsOf(choice, field).length === 0,
  );
  if (missing) return `No column is named "${missing[1]}".`;
  const problem = holdsCertificates(choice) ? columnProblem(choice, options) : undefined;
  return problem && `${problem} List the right ones with --part1 and --part2.`;
}

/** A column named "text" makes a file one of documents, unless the call says otherwise. */
function choose(names: readonly string[], options: ExtractOptions): ColumnChoice<Field> {
  if (names.includes('resourceType')) return [['resourceType', 'resourceType']];
  const { textColumn, idColumn, dateColumn, kindColumn, kind, part1, part2 } = options;
  const columns = {
    id: idColumn ? [idColumn] : NOTE_COLUMNS.id,
    text: textColumn ? [textColumn] : NOTE_COLUMNS.text,
    date: dateColumn ? [dateColumn] : NOTE_COLUMNS.date,
    kind: kindColumn ? [kindColumn] : NOTE_COLUMNS.kind,
  };
  const notes = chooseColumns(names, { columns });
  if (kind && kind !== 'death-certificate') return notes;

  const lines = textColumn ? [textColumn] : part1;
  const certificates = chooseCertificateColumns(names, { ...options, part1: lines });
  if (part1 ?? part2) return certificates;
  const [text] = columnsOf(notes, 'text');
  const isPlainText = textColumn !== undefined || columnKey(text ?? '') === 'text';
  if (isPlainText && columnsOf(notes, 'kind').length > 0) return notes;
  const isBatch = kind
    ? holdsCertificates(certificates)
    : !isPlainText && namesTheForm(certificates);
  return isBatch ? certificates : notes;
}
