import {
  allMatches,
  anyOf,
  endOf,
  everywhere,
  phrase,
  words,
  wordSet,
} from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import { isNeutral } from './binding.ts';
import { slicePiece, type Piece } from './piece.ts';
import { toPrompt, type Prompt } from './prompts.ts';
import { ALCOHOL, DRUGS, PACK_YEARS, PACKS } from './vocabulary.ts';

/** Part of a sentence, with the label or question that it answers. */
export interface Entry {
  readonly prompt?: Prompt;
  readonly body: Piece;
}

const TOBACCO =
  /(?:(?:cigarette|tobacco) )?smok(?:ing|er|es|ed|e)(?: tobacco| cigarettes)?|tobacco|tob|cigarettes?|cigs|nicotine/;
const HABIT = anyOf(TOBACCO, ALCOHOL, DRUGS, /#+|caffeine/);
const LATELY =
  /\s(?:with)?in (?:the )?(?:(?:last|past) )?(?:\d+ |one )?(?:days|months?|years?)(?= ?[:?])/;
const HABIT_LABEL = phrase`(?:(?:history|hx|h/o)(?: of)? |(?:current or former|current(?:ly)?|former|(?:ever|never)(?: used)?|past|prior|patient|lifetime) )?${HABIT}(?:(?: use)?(?: ?[/,&] ?(?:and |or )?| and | or )${HABIT}){0,4}(?: (?:use|usage|user|abuse|history|hx|status|habits?|screening|products?|details)){0,3}${LATELY}?`;
const PER_DAY = / ?(?:\/|per|a) ?day/;
const DETAIL_LABEL = anyOf(
  phrase`(?:(?:total|smoking|cigarette|number of|no\. of|calculated|estimated|actual|lifetime) ){0,2}${PACK_YEARS}(?: (?:history|hx|smoked|total))?`,
  phrase`(?:(?:current|average|avg|smoking|number of) )?(?:${anyOf(PACKS, /cigarettes|cigs|amount|amt/)}(?: smoked)?${PER_DAY}(?: (?:now|currently|(?:pre-?|before )\w+)(?= ?:))?|ppd|cpd)`,
  /(?:years|yrs|time) (?:since (?:quit(?:ting)?|stopping|cessation)|quit)(?: smoking)?/,
  /(?:(?:total|number of|no\. of) |(?:smoking|tobacco)[-\s]+)?(?:years|yrs)(?: (?:of )?(?:smok(?:ed|ing)|smkd?|used?|tobacco use))?|(?:smoking )?duration/,
  /(?:(?:target|planned|smoking|tobacco) )?(?:quit|stop|start|end|cessation) (?:date|year|age)|last attempt to quit/,
  /(?:age|year|date)(?: (?:at|of|when))? (?:start(?:ed)?|began|onset|initiation|quit(?:ting)?|stop(?:ped)?|cessation)(?: smoking)?/,
  /(?:started|stopped|quit|ceased|ended)(?: smoking)?(?: at)?(?: age)?(?= ?:)|last (?:used?|smoked)(?= ?:)/,
  /(?:(?:tobacco )?comments?|types?|amount|use|status|frequency)(?= ?:)/,
  /ready to (?:quit|change)|quit status|counseling given|passive exposure|previous treatment|quit attempts|%+/,
);
const SEPARATOR =
  / ?(?:\([^()]{0,50}\) ?)?(?:[:=|\t]+|(?<=\w)\?:?|-+(?=\s)|(?<=\s)-|(?<=\s\s|status\s|date\s)(?=\S)|(?<=(?:years|day)\s)(?=\d)|$)/;
const LABEL = everywhere(
  phrase`(?<![\w/#%-])(${anyOf(DETAIL_LABEL, HABIT_LABEL)})(?![a-z])${SEPARATOR}`,
);

/** A separator, other than that of a section's heading. */
const MAY_HOLD_LABEL =
  /:(?<!(?:social|medical|family) history:)|[=|\t?]|\s[-\s](?<![:,]\s\s)|-\s|status|date|(?:years|day)\s\d/;
const OPENS_FIELD = /(?:^|[:;,.|(\t]|\s\s|^\W*\d*\W*)\s?$/;
/** "1 ppd x 40 yrs = 40". */
const IN_ARITHMETIC = /\b(?:x ?|for )\d+\s*$/;
const QUALIFIER = /\b(?:non|ex|heavy|daily|of|for|quit|stop)\s$/;
const NUMERIC_LABEL = /date|day|years/;
const DISTINCT_LABEL = /status|date|\/day|per day ?:|^tobacco use|pack[-\s]?years?(?:.*\))? ?:/;
const QUESTION = phrase`^\W*(?:(?:and|so|okay|ok|now|um|uh|all right|alright),? ){0,4}${anyOf(
  /(?:do|did|are|have|were) you|(?:does|did|has|is) (?:the )?(?:patient|anyone)/,
  /how (?:much|many|long|old|often)|(?:at )?what age|when did/,
)}\b`;
const QUESTION_MARK = new Gate(/[^\s/]\?(?::|\s*$)/, '?');
/** Several fields before a closing question mark. */
const HOLDS_FIELDS = /^[^:?]*:[^:?]*:[^?]*\?\s*$/;
const SHORT_ANSWER = /^(?:yes|no|[\d.]+)\s+(?=[a-z]+:? \w)/;
const SPEAKER =
  /^\W*(?:\[(\w+)\]:?|(doctor|dr|gp|md|rn|clinician|provider|physician|nurse|patient|pt|[dpqa]):)/;
const SPOKEN_QUESTION = words(
  /(?:do|did|are|have|were) you|how (?:much|many|long|old|about)|what about|any|ever|you smoke(?<!(?:said|says|mentioned|see|know|told me)(?:\shere)?(?:\sthat)?\syou\ssmoke)|still(?<=^\W*(?:and |so )?still)/,
);

const BARE_QUESTION = /^\W*(?:[a-z]+\s+){1,3}\?$/;

function findLabels(text: string): RegExpExecArray[] {
  const labels: RegExpExecArray[] = [];
  if (text.endsWith('.') && !MAY_HOLD_LABEL.test(text)) return labels;
  for (const label of allMatches(LABEL, text)) {
    const opens = OPENS_FIELD.test(text.slice(Math.max(0, label.index - 8), label.index));
    const marked = /[:=?]/.test(label[0]);
    const standsAlone = !/[a-z\d]/.test(text.slice(0, label.index));
    // "Denies alcohol, tobacco" ends in a label's words, and "Former smoker - 1 ppd" starts with them.
    const isStatement = !marked && (endOf(label) === text.length ? !standsAlone : false);
    const claimsStatus =
      /^(?:current|former|never|past|prior|history|hx|h\/o)\b.*(?:smok|tob|cig)|^smok(?:er|es|ed)\b/.test(
        label[0],
      );
    if (isStatement || (claimsStatus && !ANSWERED.test(text.slice(endOf(label))))) continue;
    // In "Packs/day 2 Years 33", the 2 is already spoken for; in "2 packs/day" it is not.
    const previous = labels.at(-1);
    const followsValue =
      previous !== undefined &&
      NUMERIC_LABEL.test(previous[0]) &&
      /^[\s\d./]*\d\s*$/.test(text.slice(endOf(previous), label.index));
    const followsNumber = /(?:[\d½¼¾⅓+]|one|two|three|half|quarter|\ba)\s*$/.test(
      text.slice(Math.max(0, label.index - 8), label.index),
    );
    if (followsNumber && !marked && !followsValue && !label[0].includes('date')) continue;
    if (!marked && text.endsWith(' a ', label.index)) continue;
    if (IN_ARITHMETIC.test(text.slice(Math.max(0, label.index - 10), label.index))) continue;
    // A checklist on one line has labels of its own before this one.
    const isTicked =
      marked &&
      ANSWERED.test(text.slice(endOf(label))) &&
      !QUALIFIER.test(text.slice(Math.max(0, label.index - 10), label.index));
    if (opens || isTicked || followsValue || (marked && previous) || DISTINCT_LABEL.test(label[0]))
      labels.push(label);
  }
  return labels;
}

const ANSWERED =
  /^[\s,]*(?:_|(?:yes|no|y|n|none|never|denie[sd]|negative|unknown|former|ex|current|true|false|not)\b)|^(?<=^)\s{3,}$/;

function asQuestion(sentence: Piece, byClinician: boolean): Entry | undefined {
  const { text } = sentence;
  const isAsked =
    QUESTION_MARK.test(sentence) ||
    QUESTION.test(text) ||
    (byClinician && (BARE_QUESTION.test(text) || SPOKEN_QUESTION.test(text)));
  if (!isAsked) return undefined;
  const mark = /[?:]+|\s-\s/.exec(text);
  const end = mark && (mark[0] !== ':' || QUESTION.test(text)) ? endOf(mark) : text.length;
  return { prompt: toPrompt(slicePiece(sentence, 0, end)), body: slicePiece(sentence, end) };
}

const NUMBER_FIELD = new Gate(/^\W*[a-z][a-z\s/'()-]{2,60}:(?=\s*[~<>]?[\d.]+[^:]{0,20}$)/, ':');
const OF_NUMBERS = wordSet('total since-quit quit start packs duration cigarettes');

/** Every site words its own labels, as in "Approximate number of years since stopping: 7". */
function asOwnField(sentence: Piece): Entry | undefined {
  const label = NUMBER_FIELD.exec(sentence)?.[0];
  if (!label || !isNeutral(label)) return undefined;
  const prompt = toPrompt(slicePiece(sentence, 0, label.length - 1));
  return OF_NUMBERS.has(prompt.kind)
    ? { prompt, body: slicePiece(sentence, label.length) }
    : undefined;
}

/** Splits a sentence at its labels, as a form that was flattened to one line needs. */
export function toEntries(whole: Piece, awaitsAnswer: boolean): Entry[] {
  const speaker = SPEAKER.exec(whole.text);
  const sentence = speaker ? slicePiece(whole, endOf(speaker)) : whole;
  const byClinician = speaker !== null && !/^(?:pat|pt|[pa]$)/.test(speaker[1] ?? speaker[2] ?? '');
  const question = asQuestion(sentence, byClinician);
  // In a questionnaire on one line, each answer stands in front of the next question.
  const answer = question && awaitsAnswer && !speaker ? SHORT_ANSWER.exec(sentence.text) : null;
  if (answer) {
    const rest = slicePiece(sentence, endOf(answer));
    return [{ body: slicePiece(sentence, 0, endOf(answer)) }, ...toEntries(rest, false)];
  }
  if (!question || HOLDS_FIELDS.test(sentence.text)) return toFields(sentence);
  if (!question.body.text.includes(':')) return [question];
  // More fields may follow a question's answer.
  const [first, ...fields] = toFields(question.body);
  return !first || first.prompt ? [question] : [{ ...question, body: first.body }, ...fields];
}

function toFields(sentence: Piece): Entry[] {
  const labels = findLabels(sentence.text);
  if (labels.length === 0) return [asOwnField(sentence) ?? { body: sentence }];
  const starts = labels.map((label, index) => {
    // In "Status: Current Packs/day: 1", the word "current" is the answer before it.
    const previous = labels[index - 1];
    const isUnanswered =
      previous && sentence.text.slice(endOf(previous), label.index).trim() === '';
    const answer = isUnanswered ? /^(?:current|former|never|past)\s/.exec(label[0]) : null;
    return label.index + (answer?.[0].length ?? 0);
  });
  const fields = labels.map((label, index) => ({
    prompt: toPrompt(
      slicePiece(sentence, starts[index] ?? 0, label.index + (label[1] ?? '').length),
    ),
    body: slicePiece(sentence, endOf(label), starts[index + 1]),
  }));
  return starts[0] === 0 ? fields : [{ body: slicePiece(sentence, 0, starts[0]) }, ...fields];
}
