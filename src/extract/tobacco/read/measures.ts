import { atLeast, between, exactly, multiply, scale, type Amount } from '../../../text/amount.ts';
import { findAmounts, plusHalf, type WrittenAmount } from '../../../text/numbers.ts';
import { anyOf, endOf, phrase } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { RateTime, Statement } from '../facts.ts';
import { isAboutSmoking, type Clause } from './binding.ts';
import { locate } from './piece.ts';
import { CHANGE, timeOf } from './rate-time.ts';
import { readTotal, TOTAL_AFTER } from './totals.ts';
import { CIGARETTES, CIGARS, PACKS } from './vocabulary.ts';

export const CIGARETTES_IN_PACK = 20;
const PACKS_IN_CARTON = 10;

const KIND_OF_CIGARETTE =
  /menthol|(?:un|non-?)?filter(?:ed)?|hand|rolled|tobacco|regular|light|more|individual|total|marlboro|newport|camel/;
const UNIT = phrase`(?:or so )?(?:of[-\s])?(?:an?[-\s])?(?:full |whole )?(?:(ppd|p\.p\.d|pk?/d(?:ay)?|pks?d)|(cpd)|(${PACKS})|(cartons?)|(?:${KIND_OF_CIGARETTE}[-\s]){0,2}(${CIGARETTES}))\b\.?( and a half| or two| or more)?`;
const OF_WHAT =
  /(?: (?:of )?(?:(?!(?:a|per|each|every|daily) )[a-z]+ ){0,2}?(?:cig[a-z]*|tobacco|marlboros?|newports?|camels?)(?: consumption| smoked)?| of [a-z]+)?/;
const PERIOD = anyOf(
  /(?:or so |about |roughly )?(?:(?:an?|per|each|every|in a)[-\s]|\/|q)[-\s]*(?<count>other |[\w\s-]{1,16}?\s)??(?<period>d(?:ays?)?|w(?:ee)?ks?|mo(?:nths?)?)\b/,
  /(?:on a )?(?<adverb>daily|weekly|monthly|qd|od)\b/,
);
const RATE_AFTER = phrase`^[-\s]*(?:${UNIT}${OF_WHAT})?(?:[-\s]*${PERIOD})?`;
const UNIT_THEN_TO = phrase`^[-\s]*(?:of )?(?:a )?(?:(${PACKS})|${CIGARETTES}) (?:to|or) $`;
const PACK_LASTS = phrase`^[^.]{0,24}?\blast(?:s|ed|ing)?\b`;
/** "A pack-a-day smoker" has no number. */
const ONE_PACK = new Gate(
  phrase`(?<!(?:of|many|few|several|multiple|per|\d|two|three|half)[-\s]+)\bpack(?:[-\s]*(?:a|per|/)[-\s]*day|([-\s]and[-\s]a[-\s]half)(?: (?:a|per) day)?(?! (?:a|per|every) ))\b`,
  'pack',
);

/** "Was on 20 a day, now 7". */
const NEW_COUNT = phrase`\b(?:now|down to)(?: (?:at|on|smokes|smoking|about|only|just))* [\w-]+\W*$`;
const MOST_PACKS = 4;

const DAYS_IN = { d: 1, q: 1, o: 1, w: 7, m: 30 } as const;

interface Rate {
  readonly amount: Amount;
  readonly byTheDay: boolean;
  readonly end: number;
}

export function hasTobaccoUnit(after: string): boolean {
  return TOTAL_AFTER.test(after) || RATE_AFTER.exec(after)?.slice(1, 6).some(Boolean) === true;
}

function daysOf(count: string | undefined, period: string): Amount | undefined {
  const days = DAYS_IN[period[0] as keyof typeof DAYS_IN];
  if (count === undefined) return exactly(days);
  const times = count.startsWith('other') ? exactly(2) : findAmounts(count)[0]?.amount;
  return times && times.low > 0 ? scale(times, days) : undefined;
}

function perDay(amount: Amount, days: Amount): Amount {
  const [low, high] = [1 / (days.high ?? days.low), 1 / days.low];
  return multiply(amount, { value: (low + high) / 2, low, high });
}

/** "A pack lasts him three days". */
function readPackLasting(text: string, packs: Amount, from: number): Rate | undefined {
  const verb = PACK_LASTS.exec(text.slice(from));
  if (!verb) return undefined;
  const rest = text.slice(from + verb[0].length);
  const length = /(?:\b(an?|[\w\s-]*?\w)\s)(day|week|month)s?\b/.exec(rest);
  const count = /\ban?$/.test(length?.[1] ?? '') ? undefined : length?.[1];
  const days = length && daysOf(count, length[2] ?? 'd');
  if (!length || !days) return undefined;
  return {
    amount: perDay(packs, days),
    byTheDay: false,
    end: from + verb[0].length + endOf(length),
  };
}

/** Nobody counts half a cigarette, and "two packs a day, then one a day" is still of packs. */
function isOfPacks({ sentence, offset }: Clause, { low, high }: Amount): boolean {
  if (!Number.isInteger(low)) return true;
  return high === 1 && /\b(?:[2-4]|two|three) ?(?:packs|ppd)/.test(sentence.slice(0, offset));
}

/** "A pack and a half", "a pack or two". */
function withTail(amount: Amount, tail: string | undefined): Amount {
  if (!tail) return amount;
  if (tail.endsWith('more')) return atLeast(amount.low);
  return tail.endsWith('half') ? plusHalf(amount) : between(amount.low, 2);
}

function readRate(clause: Clause, written: WrittenAmount): Rate | undefined {
  const match = RATE_AFTER.exec(clause.text.slice(written.end));
  if (!match) return undefined;
  const { 1: ppd, 2: cpd, 3: packs, 4: cartons, 5: cigarettes, 6: tail } = match;
  const period = match.groups?.period ?? match.groups?.adverb ?? ((ppd ?? cpd) ? 'd' : undefined);
  const hasUnit = Boolean(ppd ?? cpd ?? packs ?? cartons ?? cigarettes);
  const isNewCount =
    !hasUnit && !period && written.amount.value > MOST_PACKS && NEW_COUNT.test(clause.text);
  if (isNewCount && isAboutSmoking(clause, written)) {
    return {
      amount: scale(written.amount, 1 / CIGARETTES_IN_PACK),
      byTheDay: true,
      end: written.end,
    };
  }
  if (
    !hasUnit &&
    (!period ||
      !isAboutSmoking(clause, written) ||
      clause.ofCigars ||
      CIGARS.pattern.test(clause.sentence))
  )
    return undefined;
  const end = written.end + match[0].trimEnd().length;

  const count = withTail(written.amount, tail);
  const inPacks = ppd ?? packs ?? (!hasUnit && isOfPacks(clause, count));
  const size = cartons ? PACKS_IN_CARTON : 1 / (inPacks ? 1 : CIGARETTES_IN_PACK);
  const amount = scale(count, size);
  if (period) {
    const days = daysOf(match.groups?.count, period);
    return days && { amount: perDay(amount, days), byTheDay: days.value === 1, end };
  }
  const lasting = packs ? readPackLasting(clause.text, amount, end) : undefined;
  return (
    lasting ??
    (isDailyByDefault(clause, written, end) ? { amount, byTheDay: true, end } : undefined)
  );
}

/** "Down to half a pack" is by the day; "had a cigarette at a party" and "100 cigarettes" are not. */
function isDailyByDefault(clause: Clause, written: WrittenAmount, end: number): boolean {
  const before = clause.text.slice(0, written.start);
  const after = clause.text.slice(end);
  if (
    !/^\W*(?:$|for\b|x ?\d|since|now\b)/.test(after) ||
    (/^\W*since/.test(after) && /\bhad\b/.test(before))
  )
    return false;
  const isPacks = /p[ac]*k/.test(clause.text.slice(written.end, end));
  if (isPacks) return written.amount.value <= MOST_PACKS && isAboutSmoking(clause, written);
  return /\b(?:(?:down|back|reduced|cut) to|smokes) $/.test(before) && written.amount.value > 1;
}

/** The start of "half a pack to two packs a day", a range with a unit at each end. */
function lowerEnd(
  { text }: Clause,
  previous: WrittenAmount | undefined,
  end: number,
  rate: Rate,
): { readonly start: number; readonly packs: number } | undefined {
  const link = previous && rate.byTheDay && UNIT_THEN_TO.exec(text.slice(previous.end, end));
  if (!previous || !link || CHANGE.test(text)) return undefined;
  const packs = previous.amount.low / (link[1] ? 1 : CIGARETTES_IN_PACK);
  return packs < rate.amount.value ? { start: previous.start, packs } : undefined;
}

function toRates(clause: Clause, start: number, { amount, byTheDay, end }: Rate): Statement[] {
  const span = locate(clause, { start, end });
  const rate = (packs: Amount, when: RateTime): Statement => ({
    kind: 'rate',
    amount: packs,
    when,
    byTheDay,
    span,
  });
  const change = /\b(?:(down|back|reduced|decreased)|up|increased) from\s*$/.exec(
    clause.text.slice(0, start),
  );
  if (!change || amount.high === null || !/\bto\b/.test(clause.text.slice(start, end))) {
    return [rate(amount, timeOf(clause, start, end))];
  }
  // "Down from 20 to 10 a day" is two rates and no range.
  const [before, after] = change[1] ? [amount.high, amount.low] : [amount.low, amount.high];
  return [rate(exactly(before), 'past'), rate(exactly(after), 'changed')];
}

/** The pack-year totals and the rates in a clause. */
export function readMeasures(clause: Clause, amounts: readonly WrittenAmount[]): Statement[] {
  const statements: Statement[] = [];
  let readTo = 0;
  amounts.forEach((written, index) => {
    if (written.start < readTo) return;
    const total = readTotal(clause, written);
    const rate = total ? undefined : readRate(clause, written);
    if (total) statements.push(total);
    if (rate) {
      const lower =
        // In "half a pack", the article is an amount of its own.
        lowerEnd(clause, index > 1 ? amounts[index - 2] : undefined, written.start, rate) ??
        lowerEnd(clause, index > 0 ? amounts[index - 1] : undefined, written.start, rate);
      const whole = lower ? { ...rate, amount: between(lower.packs, rate.amount.value) } : rate;
      statements.push(...toRates(clause, lower?.start ?? written.start, whole));
    }
    readTo = (statements.at(-1)?.span.end ?? 0) - clause.start;
  });
  const onePack = statements.some(({ kind }) => kind === 'rate') ? null : ONE_PACK.exec(clause);
  if (!onePack) return statements;
  const rate = { amount: exactly(onePack[1] ? 1.5 : 1), byTheDay: true, end: endOf(onePack) };
  return [...statements, ...toRates(clause, onePack.index, rate)];
}
