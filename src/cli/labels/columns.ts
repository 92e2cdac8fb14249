import { chooseColumns } from '../../formats/table.ts';
import type { ColumnChoice, TableOptions } from '../../formats/table.ts';
import { namesTheForm } from '../../pipeline/certificate-columns.ts';
import {
  chooseCertificateColumns,
  type CertificateField,
} from '../../pipeline/certificate-rows.ts';
import { holdsCertificates, NOTE_COLUMNS } from '../extract/input/columns.ts';
import { headingsOf, SCORED_KEYS, type ScoredKey } from './keys.ts';

export type Field = keyof typeof NOTE_COLUMNS | CertificateField | ScoredKey | 'expect' | 'label';

const LABEL_COLUMNS = {
  expect: ['expect'],
  label: ['label', 'class'],
  ...Object.fromEntries(SCORED_KEYS.map((key) => [key, headingsOf(key)])),
} as Record<ScoredKey | 'expect' | 'label', string[]>;

const TEXT_COLUMNS = { ...NOTE_COLUMNS, text: ['text', 'sentence', ...NOTE_COLUMNS.text] };

/** The columns that `extract` reads, and the labels beside them. */
export const LABELLED_TABLE: TableOptions<Field> = {
  columns: { ...TEXT_COLUMNS, ...LABEL_COLUMNS, partI: ['cause a'], partII: [], unplaced: [] },
  choose,
  required: [['text', 'partI']],
};

function choose(names: readonly string[]): ColumnChoice<Field> {
  const labels = chooseColumns(names, { columns: LABEL_COLUMNS });
  const others = names.filter((name) => !labels.some(([, label]) => label === name));
  const notes = chooseColumns(others, { columns: TEXT_COLUMNS });
  const hasPlainText =
    chooseColumns(others, { columns: { text: ['text', 'sentence'] } }).length > 0;
  if (hasPlainText) return [...notes, ...labels];
  const certificates = chooseCertificateColumns(others, {});
  const hasNotes = notes.some(([field]) => field === 'text');
  const isBatch = hasNotes ? namesTheForm(certificates) : holdsCertificates(certificates);
  return [...(isBatch ? certificates : notes), ...labels];
}
