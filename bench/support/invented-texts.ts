// Invented documents of each kind, as the lines that `gleaner extract` reads.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededChance } from '../../src/demo/patients/chance.ts';
import { fillDates } from '../../src/demo/patients/dates.ts';
import { inventReport, writeExport } from './invented-export.ts';
import { scratchFolder } from './processes.ts';

const DATE = '2026-06-15';

export function notes(count: number) {
  const folder = scratchFolder();
  writeExport(folder, count);
  return readJsonl(join(folder, 'DocumentReference.0.ndjson')).map(({ content }) => ({
    text: Buffer.from(content[0].attachment.data, 'base64').toString(),
    date: DATE,
  }));
}

export function reports(count: number) {
  const chance = seededChance('reports');
  return Array.from({ length: count }, () => ({ text: fillDates(inventReport(chance), DATE) }));
}

/** The training texts, each with one of many contributing conditions, so that few are alike. */
export function certificates(count: number) {
  const rows = readJsonl('models/cancer-death.jsonl');
  const others = rows.filter(({ label, text }) => label === 'other' && !/\n|^I/.test(text));
  const chance = seededChance('certificates');
  return Array.from({ length: count }, (_, index) => {
    const { text, label } = rows[index % rows.length];
    return {
      text: `${text}; ${chance.oneOf(others).text}`,
      kind: 'death-certificate',
      expect: { cancerDeath: label === 'cancer' },
    };
  });
}

export function toJsonl(rows: object[]): string {
  return rows.map((row, id) => `${JSON.stringify({ id: String(id), ...row })}\n`).join('');
}

function readJsonl(path: string) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}
