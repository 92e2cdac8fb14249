import {
  endsInFamilyHistory,
  namesOtherPerson,
  OTHER_PERSON,
  relativeOfSpeaker,
  subjectAt,
  type OtherPerson,
} from '../../../text/people.ts';
import { sentenceStart } from '../../../text/sentences.ts';
import type { Piece } from './piece.ts';
import { toLowerCase } from './tidy.ts';

/** Who else a sentence may be about. */
export interface Company {
  /** The person that its opening "he" or "she" points back to. */
  readonly antecedent?: OtherPerson;
  readonly inFamilyHistory?: boolean;
}

const HEADING_REACH = 240;
const OPENING =
  /^\W*(?:(family (?:medical )?h\w+|fam hx|fhx?) ?[:-]|(s?he)\b|was|were|both|all|also|smoked|died|(?:a |heavy |lifelong )*smoker\b)/;
const BACK_TO_PATIENT = /\b(?:patient|pt|social|shx?|habits)\b/;
const OWNED_BY = /^\w+(?: \w+)? (?:in|by|among) ((?:\w+ )?\w+)/;

function fromSentenceBefore(
  note: string,
  { text, start }: Piece,
  hasPronoun: boolean,
): Company | undefined {
  const end = start - (/[\s,]*$/.exec(note.slice(Math.max(0, start - 6), start))?.[0].length ?? 0);
  const previous = toLowerCase(note.slice(sentenceStart(note, Math.max(0, end - 1)), end));
  if (!namesOtherPerson(previous)) return undefined;
  const person =
    (hasPronoun ? relativeOfSpeaker(previous) : undefined) ?? subjectAt(previous, previous.length);
  if (!person) return undefined;
  const inFamilyHistory = endsInFamilyHistory(
    toLowerCase(note.slice(Math.max(0, start - HEADING_REACH), start)),
  );
  if (!hasPronoun)
    return { inFamilyHistory: inFamilyHistory && !note.slice(end, start).includes('\n') };
  // After "His father died", "he smokes" is the patient and "he smoked" the father.
  const hasDied = /\b(?:died|deceased|passed away)\b/.test(previous);
  const isPast = /^\W*\w+ (?:was|smoked|had)\b/.test(text);
  const fits = hasDied ? isPast : inFamilyHistory || person.ownsPronoun;
  return fits ? { antecedent: { sex: person.sex, ownsPronoun: true } } : undefined;
}

/** Undefined when the sentence can only be about the patient. */
export function companyOf(note: string, sentence: Piece): Company | undefined {
  const opening = OPENING.exec(sentence.text);
  if (opening?.[1]) return { inFamilyHistory: true };
  const earlier = opening
    ? fromSentenceBefore(note, sentence, opening[2] !== undefined)
    : undefined;
  return earlier ?? (OTHER_PERSON.test(sentence) ? {} : undefined);
}

/** Whether the words at `index` of the sentence are about someone else. */
export function isOthers(sentence: string, index: number, company: Company | undefined): boolean {
  if (!company) return false;
  if (company.inFamilyHistory && !BACK_TO_PATIENT.test(sentence.slice(0, index))) return true;
  // "Tobacco use in her father".
  const owner = OWNED_BY.exec(sentence.slice(index))?.[1];
  if (owner && namesOtherPerson(owner)) return true;
  return subjectAt(sentence, index, company.antecedent) !== undefined;
}
