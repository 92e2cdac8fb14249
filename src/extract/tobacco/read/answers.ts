import { scale } from '../../../text/amount.ts';
import { countBack, isJustNow } from '../../../text/calendar.ts';
import { findMoments, lengthAgo } from '../../../text/moments.ts';
import { asLength, findAmounts, type WrittenAmount } from '../../../text/numbers.ts';
import { phrase } from '../../../text/patterns.ts';
import type { RateTime, Statement } from '../facts.ts';
import { isNeutral } from './binding.ts';
import { CIGARETTES_IN_PACK, hasTobaccoUnit } from './measures.ts';
import type { Piece } from './piece.ts';
import type { Prompt } from './prompts.ts';
import { readStatus, spanTo, type Answer } from './replies.ts';
import { CIGARETTES, PACKS } from './vocabulary.ts';

const NOT_AN_ANSWER = /\b(?:no|not|never|but|start\w*|beg[ai]n|tried|quit|stopped)\b|n't/;
const LAST_USE = /\blast (?:use|smoke|cig)/;
const BARE_UNIT = phrase`^ ?(?:(${PACKS})|${CIGARETTES})(?= ?(?:$|[.,;]))`;

function rateTime(label: string): RateTime {
  if (/\bcurrent|\bnow\b/.test(label)) return 'now';
  if (/\bav(?:erage|g)/.test(label)) return 'average';
  return /\b(?:did|were|pre|before)\b/.test(label) ? 'past' : 'unsaid';
}

function readNumber(prompt: Prompt, body: Piece, written: WrittenAmount): Answer | undefined {
  const length = asLength(body.text, written);
  const { amount, end } = length ?? written;
  const span = spanTo(prompt, body, end);
  const answer = (statement: Statement): Answer => ({ statements: [statement], length: end });
  if (prompt.kind === 'duration') {
    const duration: Statement = { kind: 'duration', amount, span };
    if (!/\bhave you been (?:smoking|a smoker)/.test(prompt.text)) return answer(duration);
    return { statements: [{ kind: 'status', cue: 'likely', span }, duration], length: end };
  }
  if (prompt.kind === 'total') return answer({ kind: 'total', amount, span });
  if (length) return undefined;
  const packs = prompt.kind === 'packs' ? amount : scale(amount, 1 / CIGARETTES_IN_PACK);
  const rate: Statement = {
    kind: 'rate',
    amount: packs,
    when: rateTime(prompt.text),
    byTheDay: true,
    span,
  };
  const isOfToday = /\b(?:(?:do|are) you|now)\b/.test(prompt.text) && packs.value > 0;
  return {
    statements: isOfToday ? [{ kind: 'status', cue: 'likely', span }, rate] : [rate],
    length: end,
  };
}

function readTime(prompt: Prompt, body: Piece, today: string | undefined): Answer | undefined {
  const kind = prompt.kind === 'start' ? 'start' : 'quit';
  const amounts = findAmounts(body.text);
  const moments = findMoments(body.text, amounts, today);
  const [moment] = moments;
  // Asked when, people name an event and then its year: "after my bypass, so 2004".
  const year = /\bwhen\b/.test(prompt.text)
    ? moments.findLast(({ date }) => date && !date.counted)
    : undefined;
  if (year && !NOT_AN_ANSWER.test(body.text.slice(0, year.start))) {
    const span = spanTo(prompt, body, year.end);
    return { statements: [{ kind, date: year.date, span }], length: year.end };
  }
  const first = moment && moment.start <= (amounts[0]?.end ?? Infinity) ? moment : amounts[0];
  if (!first || !isNeutral(body.text.slice(0, first.start))) return undefined;
  const length = 'amount' in first ? asLength(body.text, first) : undefined;
  const end = length?.end ?? first.end;
  const span = spanTo(prompt, body, end);
  const answer = (when: object): Answer => ({ statements: [{ kind, ...when, span }], length: end });
  if ('date' in first && LAST_USE.test(prompt.text) && isJustNow(first.date?.value, today))
    return { statements: [{ kind: 'status', cue: 'present', span }], length: end };
  if (!('amount' in first)) return answer({ date: first.date, age: first.age });
  if (first.amount.value > 110) return undefined;
  if (/\bage\b|how old/.test(prompt.text)) return answer({ age: first.amount });
  if (length) return kind === 'quit' ? answer({ date: lengthAgo(length, today) }) : undefined;
  return prompt.kind === 'since-quit' && today
    ? answer({ date: countBack(today, first.amount, 'y') })
    : undefined;
}

/** Reads the short value that a label or question calls for. The rest is left to the free-text rules. */
export function readAnswer(
  prompt: Prompt,
  body: Piece,
  today: string | undefined,
): Answer | undefined {
  switch (prompt.kind) {
    case 'start':
    case 'quit':
    case 'since-quit':
      return (
        readTime(prompt, body, today) ??
        (prompt.kind === 'quit' && /\byou\b/.test(prompt.text)
          ? readStatus(prompt, body)
          : undefined)
      );
    case 'abstinent': {
      const status = readStatus(prompt, body);
      const time = status?.statements.length ? readTime(prompt, body, today) : undefined;
      return time
        ? { ...time, statements: [...(status?.statements ?? []), ...time.statements] }
        : status;
    }
    case 'total':
    case 'packs':
    case 'cigarettes':
    case 'duration': {
      const [written] = findAmounts(body.text);
      if (!written || !isNeutral(body.text.slice(0, written.start))) return undefined;
      // "Amount a day: 10 cigarettes".
      const unit = prompt.text.includes('day')
        ? BARE_UNIT.exec(body.text.slice(written.end))
        : null;
      if (unit) {
        const withUnit = { ...written, end: written.end + unit[0].length };
        return readNumber({ ...prompt, kind: unit[1] ? 'packs' : 'cigarettes' }, body, withUnit);
      }
      const speaksForItself =
        hasTobaccoUnit(body.text.slice(written.end)) ||
        /\b(?:since|age|pack)\b/.test(body.text.slice(0, written.start));
      return speaksForItself ? undefined : readNumber(prompt, body, written);
    }
    case 'comment':
    case 'aside':
    case 'other':
      return undefined;
    default:
      return readStatus(prompt, body);
  }
}

/** An average, or a rate under "Smoking history", need not be today's. */
export function underPrompt(
  statements: readonly Statement[],
  prompt: Prompt,
): readonly Statement[] {
  const isAverage = prompt.text.startsWith('av');
  if (!isAverage && prompt.kind !== 'ever') return statements;
  return statements.map((statement) => {
    if (statement.kind === 'rate' && isAverage) return { ...statement, when: 'average' };
    const isGuess = statement.kind === 'status' && statement.cue === 'likely' && statement.fromRate;
    return isGuess ? { ...statement, cue: 'ever' } : statement;
  });
}
