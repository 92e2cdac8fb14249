import type { Finding } from '../../../extract/finding.ts';
import type { Findings } from '../../../extract/findings.ts';
import { placeOf, type Result } from '../item.ts';
import type { Writer, WriterSetup } from './writer.ts';

export function createJsonlWriter({ options }: WriterSetup): Writer {
  function toLine({ item, findings }: Result): string {
    const { id = placeOf(item), problem, skipped, source } = item;
    const needsQuotes = options.quotes ?? !item.isVerbatim;
    return JSON.stringify({
      id,
      patient: item.resource?.patientId || undefined,
      findings: findings && source && needsQuotes ? withQuotes(findings, source.text) : findings,
      skipped,
      error: problem,
      file: problem && item.file,
      line: problem && item.line,
    });
  }

  return {
    write(results) {
      let lines = '';
      for (const result of results) lines += `${toLine(result)}\n`;
      return lines;
    },
    end: () => [],
  };
}

function withQuotes(findings: Findings, text: string): object {
  const entries = Object.entries(findings) as [string, Finding<unknown> | undefined][];
  return Object.fromEntries(
    entries.map(([key, finding]) => {
      const evidence = finding?.evidence.map(({ start, end }) => ({
        start,
        end,
        text: text.slice(start, end),
      }));
      return [key, finding && { ...finding, evidence }];
    }),
  );
}
