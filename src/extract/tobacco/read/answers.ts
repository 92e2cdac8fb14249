import { scale } from '../../../text/amount.ts';
import { countBack } from '../../../text/calendar.ts';
import { findMoments, lengthAgo } from '../../../text/moments.ts';
import { asLength, findAmounts, type WrittenAmount } from '../../../text/numbers.ts';
import { phrase, words } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue, RateTime, Statement } from '../facts.ts';
import { isNeutral } from './binding.ts';
import { frequencyOf, productOf } from './manner.ts';
import { CIGARETTES_IN_PACK, hasTobaccoUnit } from './measures.ts';
import type { Piece } from './piece.ts';
import type { Prompt, PromptKind } from './prompts.ts';

/** What an answer says, and how many of its characters that took. */
export interface Answer {
  readonly statements: readonly Statement[];
  readonly length: number;
}

type Reply = 'agreed' | 'yes' | 'no' | Cue | 'unknown';

const HESITATION =
  /^[\s,.:|-]*(?:(?:um+|uh+(?!-)|oh|god|gosh|well|hmm+|ah|erm?|just|only|like|actually|honestly|so|i mean)[\s,.]+)*(?:[a-z\s',]{1,24} but (?=yes|yeah|i (?:do|never|have never)))?/;
const REPLIES: readonly (readonly [Reply, RegExp])[] = (
  [
    [
      'unknown',
      /never (?:assessed|asked)|not (?:on file|asked|assessed|documented|recorded|known|sure)|unknown|n\/a|no (?:data|info\w*|answer|response)/,
    ],
    ['ever', /smoker\W+current status unknown/],
    ['never', /(?:no[,\s]+)?(?:i(?:'ve| have)? )?never(?! (?:quit|stop))|lifelong non/],
    [
      'former',
      /(?:no[,\s]+)?(?:not any ?more|no longer|(?:i )?used to|(?:back )?in (?:college|high school|my \w+(?:s|th))|i did(?! ?n))|former(?:ly)?|ex|(?:in the )?past|previous(?:ly)?|prior|remote/,
    ],
    [
      'no',
      /no(?:ne|pe|n)?|neither|nah|n|nil|neg(?:ative)?|denie[sd]|false|0(?![.\d])|not (?:currently|now|at all|really)|uh-uh|mm-mm|i(?: do| have| am|'m) ?(?:not|n't)(?! (?:in|for|since|sure|know|ready|quit|stop|been able))|does ?(?:not|n't)(?= ?(?:$|[.,;]|use))|\(-\)/,
    ],
    ['current', /current(?:ly)?(?! (?:status|non|no|denies|not))|every ?day|some ?days?|active/],
    [
      'likely',
      /daily|occ(?:asional(?:ly)?)?|social(?:ly)?|rare(?:ly)?|sometimes|heavy|light|a (?:little|bit|few|lot)(?: bit)?(?= ?(?:$|[.,]))|(?:on|at) (?:the )?weekends|now and (?:then|again)|once in a while/,
    ],
    ['present', /both(?= ?(?:$|[.,]))/],
    ['agreed', /(?:that'?s |that is )?(?:correct|right)(?= ?(?:$|[.,!]))/],
    [
      'yes',
      /yes|y|yeah|yep|yup|true|pos(?:itive)?|mm-?hmm|uh-huh|i (?:do|am|have)(?! ?(?:not|n't))|unfortunately|\+/,
    ],
  ] as const
).map(([reply, pattern]) => [reply, phrase`^${pattern}(?![a-z])`]);

const YES_MEANS: Partial<Record<PromptKind, Cue>> = {
  status: 'likely',
  ever: 'ever',
  former: 'former',
  never: 'never',
  quit: 'former',
  abstinent: 'former',
};
const NO_MEANS: Partial<Record<PromptKind, Cue>> = {
  status: 'denial',
  shared: 'denial',
  ever: 'never',
  never: 'ever',
  abstinent: 'likely',
};
/** "Tobacco: yes, chews" and "Smoking: no second-hand smoke" answer about something else. */
const TURNS_TO_DECOY = /^[\s,(-]*(?:(?:uses?|user|of|but|only|just|i) )*[#%]/;
const NOT_AN_ANSWER = /\b(?:no|not|never|but|start\w*|beg[ai]n|tried|quit|stopped)\b|n't/;
const LIFELONG = words(/history|hx|ever|past|prior/);

function toCue(reply: Reply, prompt: Prompt, rest: string): Cue | undefined {
  if (reply === 'unknown') return undefined;
  // To "No smoking?", "correct" is a denial and "yes" could be either.
  const isNegative =
    /\b(?:no|not|never|non-?smoker)\b|n't/.test(prompt.text) &&
    prompt.kind !== 'never' &&
    !prompt.text.includes('yes');
  if (isNegative && reply === 'agreed') return 'denial';
  if (reply === 'yes' || reply === 'agreed') return isNegative ? undefined : YES_MEANS[prompt.kind];
  if (reply === 'no') {
    // "Smoking history: none" is lifelong; "Smoking history: denies current use" is not.
    if (prompt.kind === 'ever' && /^\W*(?:current|now|since|for|in|at)/.test(rest)) return 'denial';
    return prompt.kind === 'status' && LIFELONG.test(rest.slice(0, 14))
      ? 'never'
      : NO_MEANS[prompt.kind];
  }
  return prompt.kind === 'shared' && reply !== 'never' && reply !== 'present' ? undefined : reply;
}

function spanTo(prompt: Prompt, body: Piece, end: number): Span {
  return { start: prompt.start + Math.max(0, prompt.text.search(/\w/)), end: body.start + end };
}

function readStatus(prompt: Prompt, body: Piece): Answer | undefined {
  const skipped = HESITATION.exec(body.text)?.[0].length ?? 0;
  const text = body.text.slice(skipped);
  for (const [reply, pattern] of REPLIES) {
    const match = pattern.exec(text);
    if (!match) continue;
    const rest = text.slice(match[0].length);
    const isNegative = reply === 'no' || reply === 'never';
    const ofDecoy = isNegative
      ? /^ [#%]+(?![#%]|\W*(?:or|and)?\s*(?:tob|cig|smok))/.test(rest)
      : TURNS_TO_DECOY.test(rest);
    const cue = ofDecoy ? undefined : toCue(reply, prompt, rest);
    if (!cue) return { statements: [], length: reply === 'unknown' ? body.text.length : 0 };
    const noun = /^(?:[-\s](?:every ?day|some ?days?|smoke[rd]|used?))*/.exec(rest)?.[0] ?? '';
    const span = spanTo(prompt, body, skipped + match[0].length + noun.length);
    const [frequency, product] = [frequencyOf(text), productOf(prompt.text)];
    return { statements: [{ kind: 'status', cue, frequency, product, span }], length: 0 };
  }
  return undefined;
}

function rateTime(label: string): RateTime {
  if (/\bcurrent|\bnow\b/.test(label)) return 'now';
  if (/\bav(?:erage|g)/.test(label)) return 'average';
  return /\bdid\b/.test(label) ? 'past' : 'unsaid';
}

function readNumber(prompt: Prompt, body: Piece, written: WrittenAmount): Answer | undefined {
  const length = asLength(body.text, written);
  const { amount, end } = length ?? written;
  const span = spanTo(prompt, body, end);
  const answer = (statement: Statement): Answer => ({ statements: [statement], length: end });
  if (prompt.kind === 'duration') return answer({ kind: 'duration', amount, span });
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
  const isOfToday = /\b(?:do|are) you\b/.test(prompt.text) && packs.value > 0;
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
