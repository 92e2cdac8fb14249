import { once } from 'node:events';
import type { SourceText } from '../../extract/findings.ts';
import { extractFindings } from '../../extract/index.ts';
import { loadModels, modelFilesFrom } from '../../extract/models.ts';
import { openTable } from '../../formats/table.ts';
import { EXIT } from '../errors.ts';

export async function runExtract(files: readonly string[]): Promise<void> {
  const models = loadModels(modelFilesFrom(process.env));
  for (const file of files) {
    const table = await openTable(file, {
      columns: { id: ['id'], text: ['text'], date: ['date'], kind: ['kind'] },
      required: ['text'],
    });
    for await (const rows of table.batches) {
      let output = '';
      for (const row of rows) {
        if (row.problem === undefined) {
          const findings = extractFindings(row.fields as SourceText, models);
          output += `${JSON.stringify({ id: row.fields.id, findings })}\n`;
        } else {
          console.error(`${file}:${row.line}: ${row.problem}`);
          process.exitCode = EXIT.inputFailed;
        }
      }
      if (!process.stdout.write(output)) await once(process.stdout, 'drain');
    }
  }
}
