// The node counts in one statement: "(1/9)", "two of six nodes", "Number examined: 12".
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty'.split(' ');
const IN_WORDS = `(?:${TENS.join('|')})(?:[- ]?(?:${UNITS.slice(1, 10).join('|')}))?|${UNITS.toReversed().join('|')}`;
const NUMBER = String.raw`(?:\d{1,2}|${IN_WORDS})`;
const STARTS = String.raw`(?<![\w./])`;

const RATIO = /(?<![\d./])([\dO]\d?) ?\/ ?(\d{1,2})(?![\d/]|\.\d)/g;
const SOME_OF = new RegExp(
  String.raw`${STARTS}(${NUMBER}|none)(?: \(\d+\))?(?: [a-z]+){0,3}? (?:out )?of (?:the |a total of )?(${NUMBER})\b(?!\.\d| ?[cm]m)`,
  'i',
);
const NOT_A_COUNT = String.raw`(?![.)]|\s?[cem]m\b)`;
const SO_MANY_NODES = new RegExp(
  String.raw`${STARTS}(${NUMBER}|single|a(?= [a-z]))\b${NOT_A_COUNT}(?: \(\d+\))?(?:\s{1,3}[a-z-]+,?){0,4}?\s{1,3}(?:lymph|nodes?\b|LNs?\b)`,
  'i',
);
const NODES_IN_BRACKETS = /nodes? ?\((?:x|n ?= ?)?(\d{1,2})\)/i;
const ANSWER = new RegExp(
  String.raw`^[\s_:|-]{0,40}(${NUMBER}|none|nil|O)(?![a-z\d/]|\.\d| ?[cm]m| of)`,
  'i',
);

export interface Tally {
  readonly positive?: number;
  readonly examined?: number;
}

function toCount(written: string | undefined): number {
  const word = written?.toLowerCase() ?? '';
  if (/^\d/.test(word)) return Number(word);
  if (word === 'single' || word === 'a') return 1;
  const tens = TENS.findIndex((ten) => word.startsWith(ten));
  const unit = word.slice(TENS[tens]?.length ?? 0).replace(/^[- ]/, '');
  return (tens < 0 ? 0 : (tens + 2) * 10) + Math.max(0, UNITS.indexOf(unit));
}

/** The count that answers a field. */
export function countAnswering(answer: string): number | undefined {
  const match = ANSWER.exec(answer);
  return match ? toCount(match[1]) : undefined;
}

const EXAMINED_FIRST = /(?:examined|total|removed) ?\/ ?(?:number )?(?:positive|involved)/i;

/** "Left 1/4, right 0/6" is 1 of 10, and so is "1/10 (left 1/4, right 0/6)". */
function tallyOfRatios(statement: string): Tally | undefined {
  const isReversed = EXAMINED_FIRST.test(statement);
  const ratios = Array.from(statement.matchAll(RATIO), ([, one, other]) => ({
    positive: toCount(isReversed ? other : one),
    examined: toCount(isReversed ? one : other),
  })).filter(({ positive, examined }) => positive <= examined);
  if (ratios.length < 2) return ratios[0];
  const sum = ratios.reduce((one, other) => ({
    positive: one.positive + other.positive,
    examined: one.examined + other.examined,
  }));
  const total =
    ratios.length > 2 ? ratios.find(({ examined }) => examined * 2 === sum.examined) : undefined;
  return total ?? sum;
}

export function tallyIn(statement: string): Tally | undefined {
  const ratios = statement.includes('/') ? tallyOfRatios(statement) : undefined;
  if (ratios) return ratios;
  const some = SOME_OF.exec(statement);
  if (some && toCount(some[1]) <= toCount(some[2]))
    return { positive: toCount(some[1]), examined: toCount(some[2]) };
  const count = SO_MANY_NODES.exec(statement) ?? NODES_IN_BRACKETS.exec(statement);
  return count ? { examined: toCount(count[1]) } : undefined;
}
