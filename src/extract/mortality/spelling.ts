import { remember } from './remember.ts';

/** Shorter words lie too close to each other to be corrected. */
const SHORTEST_CORRECTED = 5;
const SHORTEST_WITH_TWO_SLIPS = 9;
const LONGEST_WORD = 40;

/** A word with one of these endings is that kind of neoplasm: "cystadenocarcinoma", "lungcancer". */
const ENDINGS = [
  'adenocarcinoma',
  'carcinoma',
  'sarcoma',
  'blastoma',
  'lymphoma',
  'leukemia',
  'melanoma',
  'cancer',
];
/** "Pancreatitis" is no slip for "pancreatic". */
const DISEASE_ENDING = /(?:itis|osis)$/;
const NOT_YET = /^(?:pre|pseudo|non|anti)$/;

export type Speller = (word: string) => readonly string[];

interface Candidate {
  readonly word: string;
  readonly letters: number;
}

/** Corrects towards `vocabulary`. Of two equally near words, the earlier wins. */
export function createSpeller(vocabulary: ReadonlySet<string>): Speller {
  const byInitial = Map.groupBy(
    vocabulary.values().filter((word) => word.length >= SHORTEST_CORRECTED),
    (word) => word.charAt(0),
  );
  const candidatesFor = remember((initial) =>
    (byInitial.get(initial) ?? []).map((word) => ({ word, letters: lettersOf(word) })),
  );
  return (word) => {
    if (vocabulary.has(word)) return [word];
    if (word.length < SHORTEST_CORRECTED || word.length > LONGEST_WORD) return [word];
    const corrected = findNearest(word, candidatesFor(word.charAt(0)));
    return corrected ? [corrected] : splitEnding(word, vocabulary);
  };
}

function findNearest(word: string, candidates: readonly Candidate[]): string | undefined {
  const isDisease = DISEASE_ENDING.test(word);
  const letters = lettersOf(word);
  const within = (slips: number): string | undefined =>
    candidates.find(
      (candidate) =>
        // Each slip brings at most one new letter, which rules out most words at once.
        hasAtMost(letters & ~candidate.letters, slips) &&
        hasAtMost(candidate.letters & ~letters, slips) &&
        (!isDisease || candidate.word.endsWith('is')) &&
        differsByAtMost(word, candidate.word, slips),
    )?.word;
  return within(1) ?? (word.length >= SHORTEST_WITH_TWO_SLIPS ? within(2) : undefined);
}

/** A bit for each letter. The shift takes the low five bits of its code. */
function lettersOf(word: string): number {
  let letters = 0;
  for (let index = 0; index < word.length; index += 1) letters |= 1 << word.charCodeAt(index);
  return letters;
}

function hasAtMost(bits: number, count: number): boolean {
  return bits === 0 || (count > 0 && hasAtMost(bits & (bits - 1), count - 1));
}

/** A slip is a letter added, dropped, changed or swapped with the next. */
function differsByAtMost(one: string, other: string, slips: number): boolean {
  if (Math.abs(one.length - other.length) > slips) return false;
  if (one === other) return true;
  if (slips === 0) return false;
  let same = 0;
  while (one[same] === other[same]) same += 1;
  const skipping = (inOne: number, inOther: number): boolean =>
    differsByAtMost(one.slice(same + inOne), other.slice(same + inOther), slips - 1);
  const swapped = one[same] === other[same + 1] && one[same + 1] === other[same];
  return skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (swapped && skipping(2, 2));
}

function splitEnding(word: string, vocabulary: ReadonlySet<string>): string[] {
  const ending = ENDINGS.find((one) => word.endsWith(one));
  if (!ending) return [word];
  const beginning = word.slice(0, -ending.length);
  if (NOT_YET.test(beginning)) return [word];
  return vocabulary.has(beginning) ? [beginning, ending] : [ending];
}
