import { cite } from '../../clinical/citation.ts';
import { listFindings } from '../../clinical/quotes.ts';
import type { ChartDocument } from '../../clinical/record.ts';
import { isFlagged } from '../../clinical/screening/decision.ts';
import type { Explanation } from '../../clinical/screening/explain.ts';
import type { Statement } from '../../clinical/smoking/statements.ts';
import { documentSource } from '../../clinical/source.ts';
import { unreadDocuments } from '../../clinical/standing.ts';
import type { Visit } from '../../pipeline/visit/index.ts';

const MAX_NAMED = 3;

/** What the card could not take into account. */
export function explainGaps({ standing, isPartial }: Visit): Explanation[] {
  const unread = unreadDocuments(standing);
  const waiting = unread.filter(({ state }) => state === 'unread');
  const unreadable = unread.filter(({ state }) => state === 'unreadable');
  const lines: Explanation[] = [];
  if (waiting.length > 0) {
    lines.push({ label: 'Not read yet', text: countOf(waiting), citations: [] });
  }
  if (unreadable.length > 0) {
    const named = unreadable.slice(0, MAX_NAMED);
    const reasons = new Set(named.map(({ problem }) => problem?.message));
    lines.push({
      label: 'Could not be read',
      text: `${countOf(unreadable)}. ${[...reasons].join(' ')}`,
      citations: named.map((document) => ({ source: documentSource(document), keys: [] })),
    });
  }
  if (isPartial) {
    const text = 'the chart may hold more documents than were listed';
    lines.push({ label: 'Incomplete', text, citations: [] });
  }
  return lines;
}

/** The latest statements with a value that was left out until a person checks it. */
export function explainFlagged(statements: readonly Statement[]): Explanation[] {
  return statements
    .filter(isFlagged)
    .slice(-MAX_NAMED)
    .map((statement) => {
      const flagged = listFindings(statement.findings).filter(([, found]) => found.needsReview);
      const reasons = new Set(flagged.flatMap(([, found]) => found.reviewReasons ?? []));
      return {
        label: 'Not counted until checked',
        text: [...reasons].join(' '),
        citations: [cite(statement, ...flagged.map(([key]) => key))],
      };
    });
}

function countOf(documents: readonly ChartDocument[]): string {
  return `${documents.length} ${documents.length === 1 ? 'document' : 'documents'}`;
}
