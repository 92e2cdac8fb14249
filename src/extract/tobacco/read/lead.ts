import { namesOtherPerson } from '../../../text/people.ts';
import { sentenceStart } from '../../../text/sentences.ts';
import { signsIn } from '../../../text/signs.ts';
import { isNeutral } from './binding.ts';
import { maskDecoys } from './decoys.ts';
import { toLowerCase } from './tidy.ts';
import { OTHER_TOPIC } from './vocabulary.ts';

const REACH = 70;
const QUITS_IN_LAST_SENTENCE = /\b(?:quit|stopped)\b[^.\n]*[.\n]\s*$/i;
const POINTS_BACK = /^\W*(?:before|prior to|until) (?:that|then|this)/i;
const NOTHING_OR_HEADING = /(?:^|:|\n\s*\n)\W*$/;

/**
 * "Quit in 2009. Before that, 2 ppd" names its subject only in the second sentence, which begins
 * at `start`. Gives the start of the first, unless it may tell of giving up something else.
 */
export function leadInto(note: string, start: number, floor: number): number | undefined {
  const from = Math.max(floor, start - REACH);
  const verb = QUITS_IN_LAST_SENTENCE.exec(note.slice(from, start));
  if (!verb) return undefined;
  const lead = sentenceStart(note, from + verb.index, floor);
  const sentence = toLowerCase(note.slice(lead, start));
  const earlier = toLowerCase(note.slice(Math.max(0, lead - REACH), lead));
  if (
    !isNeutral(sentence) ||
    OTHER_TOPIC.test(maskDecoys({ text: earlier, signs: signsIn(earlier) })) ||
    namesOtherPerson(earlier)
  )
    return undefined;
  const hasNoOtherSubject =
    NOTHING_OR_HEADING.test(earlier) ||
    sentence.includes('quit date') ||
    POINTS_BACK.test(note.slice(start, start + REACH));
  return hasNoOtherSubject ? lead : undefined;
}
