import type { Amount } from '../../text/amount.ts';
import type { PartialDate } from '../../text/calendar.ts';
import type { Span } from '../../text/span.ts';

/** What one statement says of the patient's status. */
export type Cue =
  /** "Current smoker", "still smokes". */
  | 'current'
  /** Only the tense says so: "smokes a pack a day". */
  | 'present'
  | 'relapse'
  /** A label that charts keep after quitting: "smoker", "tobacco abuse". */
  | 'likely'
  /** Advice or a wish to quit. */
  | 'implied'
  | 'quit'
  | 'former'
  /** Only the tense says so: "smoked a pack a day". */
  | 'past'
  /** Has smoked, with nothing on the present. */
  | 'ever'
  | 'never'
  /** "Nonsmoker", "denies tobacco". */
  | 'denial'
  /** Tobacco is named, in words that no rule reads. */
  | 'unread';

export interface StatusFact {
  readonly kind: 'status';
  readonly cue: Cue;
  /** Whether nothing but a rate suggests it. */
  readonly fromRate?: boolean;
  readonly frequency?: 'daily' | 'some-days' | undefined;
  /** `cigar` includes pipes; `any` is tobacco or nicotine, which need not be smoked. */
  readonly product?: 'cigar' | 'any' | undefined;
}

/** `changed` is a new rate ("down to"), which says nothing of the years before. */
export type RateTime = 'now' | 'changed' | 'past' | 'average' | 'unsaid';

export interface RateFact {
  readonly kind: 'rate';
  /** In packs a day. */
  readonly amount: Amount;
  readonly when: RateTime;
  readonly byTheDay: boolean;
}

export interface AmountFact {
  /** Pack-years, years of smoking, or years of a break in it. */
  readonly kind: 'total' | 'duration' | 'break';
  readonly amount: Amount;
  /** For a duration that is said to belong to the rate before it: "and has done so for". */
  readonly tied?: boolean;
  /** For an amount that is said to follow another: "for another ten years". */
  readonly further?: boolean;
  /** For a duration that runs to the day of the note: "for the past ten years". */
  readonly untilNow?: boolean;
}

export interface TimeFact {
  /** `end` closes a period at one rate; `change` opens one at a new rate. */
  readonly kind: 'start' | 'end' | 'change' | 'quit' | 'relapse';
  readonly date?: PartialDate | undefined;
  readonly age?: Amount | undefined;
  /** For "quit for five years", which is a break if smoking went on afterwards. */
  readonly lasted?: Amount;
  /** Why a person should check it. */
  readonly doubt?: string;
}

/** `varied`: the rate was once different. `rival`: the patient chews, vapes or the like. */
export interface RemarkFact {
  readonly kind: 'varied' | 'rival';
}

export type Statement = (StatusFact | RateFact | AmountFact | TimeFact | RemarkFact) & {
  readonly span: Span;
};

/** A statement, with the offsets that identify the clause, sentence and passage it was made in. */
export type Fact = Statement & {
  readonly clause: number;
  readonly sentence: number;
  readonly passage: number;
};

export type FactOf<Kind extends Fact['kind']> = Fact & { readonly kind: Kind };

export function factsOf<Kind extends Fact['kind']>(
  facts: readonly Fact[],
  kind: Kind,
): FactOf<Kind>[] {
  return facts.filter((fact): fact is FactOf<Kind> => fact.kind === kind);
}

export function firstOf<Kind extends Fact['kind']>(
  facts: readonly Fact[],
  kind: Kind,
): FactOf<Kind> | undefined {
  return facts.find((fact): fact is FactOf<Kind> => fact.kind === kind);
}

export function factsOfAny<Kind extends Fact['kind']>(
  facts: readonly Fact[],
  kinds: readonly Kind[],
): FactOf<Kind>[] {
  return facts.filter((fact): fact is FactOf<Kind> => kinds.includes(fact.kind as Kind));
}
