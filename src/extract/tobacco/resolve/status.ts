import { countBack, isAfter, isJustNow } from '../../../text/calendar.ts';
import { exactly } from '../../../text/amount.ts';
import { flagForReview, toFinding } from '../../finding.ts';
import { factsOf, factsOfAny, type Cue, type Fact, type FactOf } from '../facts.ts';
import type { SmokingStatus, StatusFinding } from '../findings.ts';
import { toEvidence } from './evidence.ts';
import { finalQuits } from './quit.ts';

type Said = FactOf<'status'>;

const CONFLICT = 'The note disagrees with itself on smoking status.';

function conclude(
  status: SmokingStatus,
  basis: StatusFinding['basis'],
  ...from: Fact[]
): StatusFinding {
  return toFinding(status, basis, toEvidence(from.map(({ span }) => span)));
}

function latestDate(facts: readonly Fact[], kind: 'quit' | 'relapse'): string | undefined {
  return factsOf(facts, kind)
    .flatMap(({ date }) => date?.value ?? [])
    .sort()
    .at(-1);
}

/** Smoking and stopping are both stated; the later event stands. */
function settle(
  smoking: Said,
  stopped: Said,
  facts: readonly Fact[],
  today: string | undefined,
): StatusFinding {
  const [quitDate, relapseDate] = [latestDate(facts, 'quit'), latestDate(facts, 'relapse')];
  const stoppedLast = stopped.span.start > smoking.span.start;
  const together = smoking.passage === stopped.passage;
  const [current, former] = [
    conclude('current', 'stated', smoking),
    conclude('former', 'stated', stopped),
  ];
  if (smoking.cue === 'relapse') {
    if (quitDate && relapseDate && quitDate !== relapseDate)
      return isAfter(quitDate, relapseDate) ? former : current;
    return stopped.cue === 'quit' && stoppedLast && together && !isBreak(facts, stopped)
      ? former
      : current;
  }
  if (
    (smoking.product === 'cigar') !== (stopped.product === 'cigar') &&
    !(stopped.product === 'any' && stoppedLast)
  )
    return current;
  if (isBreak(facts, stopped) && (smoking.cue === 'current' || smoking.fromRate)) return current;
  const isRecent = today && quitDate && !isAfter(countBack(today, exactly(1), 'm').value, quitDate);
  // "Last cigarette this morning" is asked of every smoker before surgery.
  if (isJustNow(quitDate, today)) return current;
  // A form's "Every day" can outlive a quit that the note has just told of.
  const mayBeStale = isRecent && smoking.cue === 'current' && smoking.sentence !== stopped.sentence;
  if (together && !stoppedLast && !mayBeStale) return current;
  if (together && stoppedLast && stopped.cue === 'quit' && (smoking.cue === 'present' || isRecent))
    return former;
  return flagForReview(
    conclude(isRecent ? 'former' : 'current', 'stated', smoking, stopped),
    CONFLICT,
  );
}

function isBreak(facts: readonly Fact[], { clause }: Said): boolean {
  return factsOf(facts, 'quit').some((quit) => quit.clause === clause && quit.lasted);
}

/** Leaves out what need not be about smoking: "no cigars", or "tobacco use" in one who chews. */
function statusFacts(facts: readonly Fact[]): Said[] {
  const all = factsOf(facts, 'status');
  if (all.every(({ product }) => !product)) return all;
  const withRival = new Set(factsOf(facts, 'rival').map(({ passage }) => passage));
  const deniesSmoking = all.some(
    ({ cue, product }) => (cue === 'never' || cue === 'denial') && !product,
  );
  return all.filter(({ cue, product, passage }) => {
    if (cue === 'never' || cue === 'denial') return product !== 'cigar';
    if (product !== 'any' || withRival.size === 0) return true;
    const besideRival = withRival.has(passage);
    return (
      cue === 'quit' || !(deniesSmoking || (besideRival && (cue === 'likely' || cue === 'implied')))
    );
  });
}

/** The first statement with each cue, but the last quit and the last relapse. */
function byCue(said: readonly Said[]): ReadonlyMap<Cue, Said> {
  const cues = new Map<Cue, Said>();
  said.forEach((fact) => {
    const { cue } = fact;
    if (cue === 'quit' || cue === 'relapse' || !cues.has(cue)) cues.set(cue, fact);
  });
  return cues;
}

function decide(facts: readonly Fact[], today: string | undefined): StatusFinding | undefined {
  const said = statusFacts(facts);
  const cues = byCue(said);
  const never = cues.get('never');
  const denial = cues.get('denial');
  const smoking = cues.get('relapse') ?? cues.get('current') ?? cues.get('present');
  const stopped = cues.get('quit') ?? cues.get('former');

  const withDoubt = (finding: StatusFinding, against: Said | undefined): StatusFinding =>
    against
      ? flagForReview(
          { ...finding, evidence: toEvidence([...finding.evidence, against.span]) },
          CONFLICT,
        )
      : finding;
  if (smoking && stopped) return settle(smoking, stopped, facts, today);
  if (smoking)
    return withDoubt(
      conclude('current', 'stated', smoking),
      smoking.product === 'cigar' ? undefined : (never ?? denial),
    );
  if (stopped)
    return withDoubt(
      conclude('former', 'stated', stopped),
      stopped.product === 'cigar' ? undefined : never,
    );

  const amount = factsOfAny(facts, ['total', 'rate', 'duration', 'start'])[0];
  const quit = finalQuits(facts)[0];
  const ended = quit ?? cues.get('past');
  const likely = cues.get('likely');
  const ever = cues.get('ever');
  const implied = cues.get('implied');
  const history = ended ?? amount ?? ever ?? likely;
  if (never) {
    if (likely?.product === 'cigar') return conclude('current', 'stated', likely);
    const isFirm = ended ?? amount;
    return isFirm
      ? withDoubt(conclude('former', 'derived', isFirm), never)
      : withDoubt(conclude('never', 'stated', never), ever ?? likely);
  }
  if (denial && likely?.product === 'cigar') return conclude('current', 'stated', likely);
  if (denial)
    return history
      ? conclude('former', 'derived', history, denial)
      : conclude('never', 'derived', denial);

  const goesOn =
    likely && !(ended && ended.passage === likely.passage && !continuesAfter(facts, ended));
  if (likely && goesOn && !quit) return conclude('current', 'stated', likely);
  if (implied && !quit) {
    return conclude('current', 'derived', implied, ...(history ? [history] : []));
  }
  if (ended) return conclude('former', 'derived', ended);
  if (ever ?? amount) return conclude('smoker', 'stated', (ever ?? amount) as Fact);
  return undefined;
}

/** "Smoked 2 ppd for ten years, then 1 ppd since 2010". */
function continuesAfter(facts: readonly Fact[], ended: Fact): boolean {
  const later = facts.filter(
    ({ clause, passage }) => passage === ended.passage && clause > ended.clause,
  );
  const rate = factsOf(later, 'rate').at(-1);
  if (!rate) return false;
  const own = later.filter(({ clause }) => clause === rate.clause);
  return (
    own.some((fact) => fact.kind === 'start' || (fact.kind === 'duration' && fact.untilNow)) &&
    !own.some(({ kind }) => kind === 'end')
  );
}

function frequencyOf(facts: readonly Fact[]): StatusFinding['frequency'] {
  const present: readonly Cue[] = ['current', 'present', 'relapse', 'likely'];
  const stated = factsOf(facts, 'status').find(
    ({ cue, frequency }) => frequency && present.includes(cue),
  );
  const rate = factsOf(facts, 'rate').findLast(({ when }) => when !== 'past' && when !== 'average');
  return stated?.frequency ?? (rate?.byTheDay ? 'daily' : undefined);
}

function isPlainDenial(fact: Fact): boolean {
  return fact.kind === 'status' && fact.cue === 'denial' && fact.product !== 'cigar';
}

export function resolveStatus(
  facts: readonly Fact[],
  today: string | undefined,
): StatusFinding | undefined {
  // Half of all notes say no more than this.
  const first = facts[0];
  if (first && facts.every(isPlainDenial)) return conclude('never', 'derived', first);
  const finding = decide(facts, today);
  const frequency = finding?.value === 'current' ? frequencyOf(facts) : undefined;
  return finding && frequency ? { ...finding, frequency } : finding;
}
