import { anyOf, phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Piece } from './piece.ts';
import { toLowerCase } from './tidy.ts';

const PEOPLE =
  /adults|people|persons|individuals|patients|those|anyone|men|women|smokers|beneficiaries|veterans/;
const SCREENING_AGES = /\b5[05] ?(?:-|to|and|through) ?(?:7[4-9]|80)\b/;

/** From these words on, a sentence is about people in general, or about what may be. */
const GENERAL = new Gate(
  phrase`${anyOf(
    phrase`\b${PEOPLE} (?:who|with|age[ds]?|between|over|that|are|should|have|\d)`,
    /\b(?:in|for|among) (?:\w+ ){0,3}(?:non-?)?smokers\b/,
    /\b(?:pack|cigarettes|day|smoking) costs\b/,
    /\b(?:if|unless|whether)\b(?! (?:so|yes|ever)\b)/,
    /\b(?:your risk|risks? (?:of|from)|effects of|dangers of|hazards of|such as(?<!\b(?:no|denies|denied) (?:\w+ ){1,3}such as))\b/,
    /\b(?:smoking|tobacco(?: use)?) (?:can|may|causes|increases|raises|harms|damages|is (?:a|the|bad|harmful))\b/,
    /\b(?:criteria|guidelines?|uspstf)(?: \w+){0,4} (?:requires?|recommends?|includes?|is|are)\b/,
    /\b(?:requires?|needs? (?=(?:at least )?[23]0)|threshold of|(?:does|do|did) not (?:meet|reach)|short of|below the)\b(?=[^,;:(]{0,30}\d)(?![^,;:(]{0,30}\b(?:only|just) \d)/,
    /\b(?:may|can|might) also\b|\ba person\b|\bborn to\b|\bfor (?:example|instance)\b|\b(?:a|one) pack[-\s]year (?:is|equals|means)\b|\brisk patients\b|\ban? (?:low|high)[-\s]risk patient\b|\b(?:goal|target)s? ?:/,
  )}`,
  `adults people person individ patients those anyone men_ smokers benefic veteran _if_ unless whether
  risk effects danger hazard such_as _can_ _may_ might causes increases raises harm damages
  ing_is cco_is use_is criteria guidel uspstf requir need thresh meet reach short below born examp
  instance year_is equals means goal target costs`,
);

/** Words that occur only where the screening rule is recited. */
const RECITED = new Gate(
  phrase`${anyOf(
    /\bsmok\w+,? or (?:\w+ ){0,4}(?:quit|stopped|former)/,
    /(?<!(?:no|denies|any|not a) )\bcurrent(?: or |\/)(?:former|ex)\b(?! smoker ?[:?])/,
    /\b(?:quit|stopped)(?: smoking)? (?:with)?in (?:the )?(?:(?:last|past|previous) )?(?:15|fifteen) y/,
    /\b[23]0[-\s]pack[-\s]years? (?:threshold|minimum|cutoff|criteri|requirement)/,
  )}`,
  '_or_former _or_ex current_former current_ex quit stopped former thresh minim cutoff criteri requir',
);
const THRESHOLD = new Gate(
  phrase`(?:(?:at least|minimum(?: of)?|more than|≥|>=?|>/=) ?(?:an? )?[23]0|\b[23]0 ?(?:\+|or more))[-\s]*p`,
  '0',
);
const BARE_THRESHOLD = new Gate(/\b[23]0[-\s]*pack/, '0');
const RULE_WORDS = words(
  /criteria|eligib\w+|guidelines?|uspstf|qualif\w+|recommend\w*|covered|medicare|cms/,
);
const THE_PATIENT = words(
  /(?:patient|pt|he|she)(?: \w+ly)? (?:is|has|was|had|smokes|smoked|quit|reports)|given|(?:his|her) /,
);
const LOOK_BACK = 200;

/** No rule has a quit year, or a total other than 20 or 30. */
const OWN_FIGURE =
  /\b(?<!(?:equals|years is) )(?![23]0)\d\d?[-\s]*pack[-\s]*y|\bquit (?:in )?\d{4}/;

export function isAboutThePatient(clause: string): boolean {
  return THE_PATIENT.test(clause) || OWN_FIGURE.test(clause);
}

/** The place in the note at which a sentence stops speaking of this patient, if it does. */
export function generalFrom(sentence: Piece, note: string): number | undefined {
  const general = GENERAL.exec(sentence)?.index;
  const recital = recitalFrom(sentence, note);
  if (general === undefined && recital === undefined) return undefined;
  return sentence.start + Math.min(general ?? Infinity, recital ?? Infinity);
}

function recitalFrom(sentence: Piece, note: string): number | undefined {
  const { text, start } = sentence;
  const recited = RECITED.exec(sentence);
  const threshold = THRESHOLD.exec(sentence) ?? BARE_THRESHOLD.exec(sentence);
  if (!recited && !threshold) return undefined;
  const place = Math.min(recited?.index ?? Infinity, threshold?.index ?? Infinity);
  const offersChoice = recited !== null && /\bor\b|\//.test(recited[0]);
  if (isAboutThePatient(text.slice(Math.max(0, place - 40), place))) {
    return offersChoice ? recited.index : undefined;
  }
  const context = toLowerCase(note.slice(Math.max(0, start - LOOK_BACK), start)) + text;
  const worded = recited !== null || THRESHOLD.test(sentence);
  const isRule = worded
    ? RULE_WORDS.test(context) || SCREENING_AGES.test(context)
    : SCREENING_AGES.test(context.slice(-text.length - 40));
  return offersChoice || isRule ? place : undefined;
}
