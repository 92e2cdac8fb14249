import { phrase, words } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue, Statement } from '../facts.ts';
import { frequencyOf, productOf } from './manner.ts';
import type { Piece } from './piece.ts';
import type { Prompt, PromptKind } from './prompts.ts';

/** What an answer says, and how many of its characters that took. */
export interface Answer {
  readonly statements: readonly Statement[];
  readonly length: number;
}

type Reply = 'agreed' | 'yes' | 'no' | Cue | 'unknown';

const HESITATION =
  /^[\s,.:|-]*(?:(?:\(_+\)|(?:(?:the )?patient|pt|s?he)(?= denie)|um+|uh+(?!-)|o+h+|god|heavens|goodness|gee|gosh|well|h?mm+(?!-)|ah|erm?|just|only|like|actually|honestly|so|i mean|i(?=, i\b))[\s,.]+)*(?:[a-z\s',]{1,24} but (?=yes|yeah|i (?:do(?!(?:n't| not) \w)|never|have never)))?/;
const REPLIES: readonly (readonly [Reply, RegExp])[] = (
  [
    [
      'unknown',
      /never (?:assessed|asked)|not (?:on file|asked|assessed|documented|recorded|known|sure)|unknown|n\/a|no (?:data|info\w*|answer|response)/,
    ],
    ['ever', /smoker\W+current status unknown/],
    // "No" can be how someone opens who smokes a little.
    [
      'likely',
      /(?:(?:no|not really)[,\s]+(?:well[,\s]+)?(?:only|just) )?(?:when i(?:'m)? (?:drink|stress|out|go out)\w*|(?:socially|occasionally|the odd (?:one|cig\w*)|at parties|on weekends)(?!.*(?:drink|alcohol|wine|beer|#)))/,
    ],
    [
      'likely',
      /not (?:(?:as |that |very )?(?:much|many|often)|a lot)|on and off|off and on|here and there|like a chimney/,
    ],
    ['never', /(?:no[,\s]+)?(?:i(?:'ve| have)? )?never(?! (?:quit|stop))|lifelong non/],
    [
      'former',
      /(?:no[,\s]+)?(?:not any ?more|not these days|no longer|(?:i )?used to|(?:back )?in (?:college|high school|my \w+(?:s|th))|i did(?! ?n))|former(?:ly)?|ex|(?:in the )?past|previous(?:ly)?|prior|remote/,
    ],
    [
      'no',
      /no(?:ne|pe|n)?|neither|(?:absolutely|definitely|certainly) not|not me|not yet|nah|n|nil|neg(?:ative)?|denie[sd]|false|0(?![.\d])|not (?:currently|now|at all|really)|uh-uh|mm-mm|i(?: do| have| am|'m) ?(?:not|n't)(?! (?:in|for|since|sure|know|ready|quit|stop|been able|drink(?!.*smok)))|does ?(?:not|n't)(?= ?(?:$|[.,;]|use))|\(-\)/,
    ],
    [
      'current',
      /current(?:ly)?(?! (?:status|non|no|denies|not))|every ?day|some ?days?|active|ongoing|continues/,
    ],
    [
      'likely',
      /daily|occ(?:asional(?:ly)?)?|social(?:ly)?|rare(?:ly)?|sometimes|heavy|light|a (?:little|bit|few|lot)(?: bit)?(?= ?(?:$|[.,]))|(?:on|at) (?:the )?weekends|now and (?:then|again)|once in a while/,
    ],
    [
      'implied',
      /(?:counsell?ed\W+)?(?:not (?:yet )?ready|(?:decline[sd]|refuse[sd]) (?:nrt|patch(?:es)?|chantix|varenicline))/,
    ],
    ['present', /both(?= ?(?:$|[.,]))/],
    ['agreed', /(?:that'?s |that is )?(?:correct|right)(?= ?(?:$|[.,!]))/],
    [
      'yes',
      /yes(?! to (?!smok|cig|tob))|y|yeah|yep|yup|true|pos(?:itive)?|mm-?hmm|uh-huh|i (?:do|am|have)(?! ?(?:not|n't))|unfortunately(?! no)|(?:i'm )?afraid so|guilty|\(\+\)|\+/,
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
  quit: 'likely',
  abstinent: 'likely',
};
/** "Tobacco: yes, chews" and "Smoking: no second-hand smoke" answer about something else. */
const TURNS_TO_DECOY = /^[\s,(-]*(?:(?:uses?|user|of|but|only|just|i) )*[#%]/;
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
    return prompt.kind === 'status' && LIFELONG.test(rest.slice(0, 20))
      ? 'never'
      : NO_MEANS[prompt.kind];
  }
  return prompt.kind === 'shared' && reply !== 'never' && reply !== 'present' ? undefined : reply;
}

export function spanTo(prompt: Prompt, body: Piece, end: number): Span {
  return { start: prompt.start + Math.max(0, prompt.text.search(/\w/)), end: body.start + end };
}

export function readStatus(prompt: Prompt, body: Piece): Answer | undefined {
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
    const frequency = frequencyOf(body);
    const product = productOf(prompt);
    return { statements: [{ kind: 'status', cue, frequency, product, span }], length: 0 };
  }
  return undefined;
}
