import { exactly } from '../../../text/amount.ts';
import { findDates } from '../../../text/dates.ts';
import { endOf, phrase } from '../../../text/patterns.ts';
import type { Statement } from '../facts.ts';
import { locate, slicePiece, type Piece } from './piece.ts';

/** Cerner's fixed answers, such as "10 or more cigarettes (1/2 pack or more)/day in last 30 days". */
const CERNER_BAND = phrase`\d+(?: or (?:more|less)|-\d) cigarettes ?\([^()]{5,30}\) ?/day in last 30 days`;
/** A row of Epic's exported table: types, packs a day, years used and dates, without labels. */
const EPIC_ROW = phrase`\b(?:former|every day|some days)[\s|]+cigarettes[\s|]+(\d(?:\.\d+)?)[\s|]+(\d\d?(?:\.\d+)?)(?![\d/])[\s|]*`;

/** Statements in a vendor's fixed layout, with the stretch that they take up. */
export interface TemplateReading {
  readonly statements: readonly Statement[];
  readonly start: number;
  readonly end: number;
}

export function readTemplate(piece: Piece, today: string | undefined): TemplateReading | undefined {
  if (!piece.text.includes('cigarettes')) return undefined;
  const match = CERNER_BAND.exec(piece.text) ?? EPIC_ROW.exec(piece.text);
  if (!match) return undefined;
  const start = match.index;
  const end = endOf(match);
  const span = locate(piece, { start, end: start + match[0].trimEnd().length });
  const [, packs, years] = match;
  if (!packs || !years)
    return { statements: [{ kind: 'status', cue: 'current', span }], start, end };

  const statements: Statement[] = [
    { kind: 'rate', amount: exactly(Number(packs)), when: 'average', byTheDay: true, span },
    { kind: 'duration', amount: exactly(Number(years)), span },
  ];
  const rest = slicePiece(piece, end);
  const [first, last] = findDates(rest.text, today);
  if (first?.start !== 0 || !last) return { statements, start, end };
  statements.push({
    kind: 'quit',
    date: last.date,
    span: locate(rest, { start: 0, end: last.end }),
  });
  return { statements, start, end: end + last.end };
}
