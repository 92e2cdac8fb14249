// The kinds of phrase in the lexicon. Each is one bit, so that asking whether a statement holds
// any of several kinds costs one AND. There are too many for one number, so they fall into three.

/** What a report speaks of. */
export enum Term {
  margin = 1 << 0,
  ink = 1 << 1,
  extension = 1 << 2,
  fat = 1 << 3,
  confined = 1 << 4,
  vesicle = 1 << 5,
  bladderNeck = 1 << 6,
  neighbour = 1 << 7,
  node = 1 << 8,
  gleason = 1 << 9,
  gradeGroup = 1 << 10,
  primary = 1 << 11,
  secondary = 1 << 12,
  tertiary = 1 << 13,
  stage = 1 << 14,
  otherTopic = 1 << 15,
  invasion = 1 << 16,
  tumour = 1 << 17,
  metastasis = 1 << 18,
  prostate = 1 << 19,
  otherOrgan = 1 << 20,
  apex = 1 << 21,
  base = 1 << 22,
  surface = 1 << 23,
  vas = 1 << 24,
  side = 1 << 25,
  prostatectomy = 1 << 26,
  cystoprostatectomy = 1 << 27,
  turp = 1 << 28,
  resection = 1 << 29,
  biopsy = 1 << 30,

  anySpread = extension | fat | confined | vesicle | bladderNeck | neighbour,
  anyGrade = gleason | gradeGroup | primary | secondary | tertiary,
  anyTopic = margin | ink | anySpread | node | anyGrade | stage | otherTopic,
  anyCancer = tumour | metastasis,
  anyNoun = invasion | anyCancer,
  anyPlace = prostate | otherOrgan | apex | base | surface | vas | side,
  /** Where on the gland a margin may be. */
  anySite = apex | base | bladderNeck | surface | vas | vesicle,
  anyOrgan = prostate | otherOrgan | gleason,
  anyOperation = prostatectomy | cystoprostatectomy | turp | resection | biopsy,
}

/** What it says of that, and the words that join and qualify. */
export enum Word {
  negation = 1 << 0,
  clear = 1 << 1,
  benign = 1 << 2,
  involved = 1 << 3,
  present = 1 << 4,
  near = 1 << 5,
  doubt = 1 << 6,
  unstated = 1 << 7,
  unsampled = 1 << 8,
  comma = 1 << 9,
  open = 1 << 10,
  close = 1 << 11,
  and = 1 << 12,
  with = 1 << 13,
  without = 1 << 14,
  but = 1 << 15,
  except = 1 << 16,
  colon = 1 << 17,
  at = 1 << 18,
  towards = 1 << 19,
  from = 1 << 20,
  all = 1 << 21,
  rest = 1 << 22,
  final = 1 << 23,
  overall = 1 << 24,
  dominant = 1 << 25,
  lesser = 1 << 26,
  detail = 1 << 27,
  count = 1 << 28,
  simple = 1 << 29,
  excision = 1 << 30,

  anyDenial = negation | clear,
  anyResult = clear | involved,
  anyVerdict = anyDenial | benign | involved | present | near | doubt | unstated | unsampled,
  anyListJoiner = comma | and,
  anyJoiner = anyListJoiner | open | close | Word.with | without | but | except | colon,
  anyPlacing = at | towards,
}

/** Codes, and hints of the time or the sort of document that a statement belongs to. */
export enum Hint {
  plus = 1 << 0,
  tCode = 1 << 1,
  nCode = 1 << 2,
  mCode = 1 << 3,
  rCode = 1 << 4,
  complete = 1 << 5,
  incomplete = 1 << 6,
  therapy = 1 << 7,
  prior = 1 << 8,
  imaging = 1 << 9,
  general = 1 << 10,
  planned = 1 << 11,
  now = 1 << 12,
  frozen = 1 << 13,
  unchanged = 1 << 14,
  grossWord = 1 << 15,
  artefact = 1 << 16,
  page = 1 << 17,
  reportWord = 1 << 18,
  noteTitle = 1 << 19,
  noteWord = 1 << 20,
  narrative = 1 << 21,
  prognosis = 1 << 22,
  ignored = 1 << 23,

  anyStageCode = tCode | nCode | mCode,
  anyOtherTime = prior | planned | imaging,
  anyOfNote = narrative | noteWord | noteTitle,
}

/** The kind of one cue, or those of several. */
export interface Kinds {
  readonly terms: Term;
  readonly words: Word;
  readonly hints: Hint;
}

export const NONE: number = 0;

export function toKinds({ terms = NONE, words = NONE, hints = NONE }: Partial<Kinds>): Kinds {
  return { terms, words, hints };
}

export const ANY_TOPIC = toKinds({ terms: Term.anyTopic });
export const ANY_VERDICT = toKinds({ words: Word.anyVerdict });
export const ANY_JOINER = toKinds({ words: Word.anyJoiner });
export const GLEASON = toKinds({ terms: Term.gleason });
export const INVASION = toKinds({ terms: Term.invasion });
export const PLUS = toKinds({ hints: Hint.plus });

export function shareKind(one: Kinds, other: Kinds): boolean {
  return ((one.terms & other.terms) | (one.words & other.words) | (one.hints & other.hints)) !== 0;
}
