import { allMatches, anyOf, endOf, everywhere, phrase, words } from './patterns.ts';
import { Gate } from './signs.ts';
import type { Span } from './span.ts';

type Sex = 'male' | 'female';

/** Someone other than the patient, whom a sentence is about. */
export interface OtherPerson {
  readonly sex: Sex | undefined;
  /** Whether "he" or "she" can only mean this person, as after "her husband". */
  readonly ownsPronoun: boolean;
}

const MALE =
  /husband|(?:grand|step)?(?:father|dad|son)|brother|uncle|nephew|boyfriend|grandpa|[mp]gf|fob/;
const FEMALE =
  /wife|(?:grand|step)?(?:mother|mom|mum|daughter)|sister|aunt|niece|girlfriend|grandma|[mp]gm/;
const EITHER = anyOf(
  /spouse|partner|fiancee?|significant other|(?:grand)?parent|sibling|cousin|child|children|kid/,
  /(?:room|house|flat)mate|friend|co-?worker|colleague|neighbou?r|caregiver|carer|visitor|donor/,
  /relative|(?:family|household) member|family(?! (?:hist|hx))|(?:some|any|every|no )(?:one|body)|others|[mp]aternal(?= (?:hist|hx))/,
);
const OTHER = phrase`\b(?:(${MALE})|(${FEMALE})|${EITHER})s?\b`;
/** The same, for text with its signs. */
export const OTHER_PERSON = new Gate(
  OTHER,
  `husb father dad son brother uncle neph friend grand mgf pgf fob wife mother mom mum daught sister
  aunt niece mgm pgm spous partner fianc other parent sibl cousin child kid mate worker colleag neighb
  caregiv carer visitor donor relativ member famil someo anyo everyo no_one body ternal`,
);
const MENTION = everywhere(
  phrase`${OTHER}|\b(he|she)\b|\b(patient(?!'s)|pt(?!'s)|i|you|social (?:history|hx)|shx?|habits)\b`,
);

const OWNER =
  /(?:(?:his|her|their|my|your|the|a|an|both|\d+|two|three|\S+-old|late|adult|young|first|second) ){0,3}/;
/** "Lives with his wife", "has two sons": named, but not what the sentence is about. */
const AS_OBJECT = phrase`(?:${words(/with|w\/|by|per|to|for|from|of|around|near|after|when|since|like|unlike|has|have|lost|at|through|via/)} ${OWNER}(?:\w+,? (?:and |& )?${OWNER}(?<=(?:and|&|his|her) ${OWNER}))?|(?:\d|\b(?:no|one|two|three|four|five)) (?=$))$`;
const AS_INFORMANT = phrase`^(?:'s)? (?:\w+ly )?${words(/(?:report|state|say|note|confirm|think|believe|add|estimate|tell|want|urge|ask|nag)s?|(?:has been|is|keeps) (?:after|nagging|urging|asking|encouraging)|reported|stated|said|wanted|made|of|present|at bedside/)}`;
const OPENS_DESCRIPTION = phrase`^(?: that\b|[^,;.]{0,25}?(?:,? (?:(?:both|all) of )?whom?\b|\())`;
const IN_APPOSITION = phrase`^(?:,| -+) (?:(?:him|her)self |also )?an? (?:(?!and |but )[^\s,;]+ ){0,4}[^\s,;]*$`;
const SEVERAL = /(?:s|children|family)$/;
const BELONGS_TO_PATIENT = phrase`\b(?:his|her|my|their|'s|with) (?:\S+ )?$`;
const WITH_PATIENT = phrase`\b(?:s?he|patient|pt) (?:and|nor) (?:his |her )?$`;
const SPOUSE_SAYS = phrase`^(?:husband|wife) \w+ (?:that )?s?he \w+self`;
const CONTRAST = phrase`\b(?:but|however|whereas|while|though|although),? $`;
const REFLEXIVE = /\b(?:him|her|my)self\b|\bpersonal(?:ly)?\b/;

function describe(sentence: string, match: RegExpExecArray): OtherPerson {
  const { 0: name, 1: male, 2: female } = match;
  const before = sentence.slice(Math.max(0, match.index - 12), match.index);
  const isSpouse = /^(?:husband|wife|boyfriend|girlfriend)/.test(name);
  if (male) return { sex: 'male', ownsPronoun: isSpouse || /\b(?:her|my)\b/.test(before) };
  if (female) return { sex: 'female', ownsPronoun: isSpouse || /\b(?:his|my)\b/.test(before) };
  return { sex: undefined, ownsPronoun: false };
}

function pronounMeans(person: OtherPerson, pronoun: string, before: string): boolean {
  if (person.sex !== (pronoun === 'he' ? 'male' : 'female')) return false;
  return person.ownsPronoun || !CONTRAST.test(before);
}

export function namesOtherPerson(sentence: string): boolean {
  return OTHER.test(sentence);
}

/** Someone who says "my wife" is not the "she" of what follows. */
export function relativeOfSpeaker(sentence: string): OtherPerson | undefined {
  const match = OTHER.exec(sentence);
  return match && sentence.endsWith('my ', match.index) ? describe(sentence, match) : undefined;
}

/**
 * Whom a lower-case sentence is about at `index`; undefined means the patient.
 * `earlier` is the person that a pronoun at its start would point back to.
 */
export function subjectAt(
  sentence: string,
  index: number,
  earlier?: OtherPerson,
): OtherPerson | undefined {
  let subject: OtherPerson | undefined;
  let antecedent = earlier;
  for (const match of allMatches(MENTION, sentence.slice(0, index))) {
    const { 3: pronoun, 4: patient } = match;
    const before = sentence.slice(Math.max(0, match.index - 50), match.index);
    const after = sentence.slice(endOf(match), index);
    if (patient) subject = undefined;
    else if (pronoun)
      subject = antecedent && pronounMeans(antecedent, pronoun, before) ? antecedent : undefined;
    else if (
      isInApposition(match[0], before, after) ||
      isSubject(before, after, subject !== undefined)
    )
      subject = antecedent = describe(sentence, match);
    else if (
      before.endsWith('my ') ||
      WITH_PATIENT.test(before) ||
      SPOUSE_SAYS.test(match[0] + after)
    )
      antecedent = describe(sentence, match);
  }
  if (!subject) return undefined;
  const reflexive = reflexiveNear(sentence, index);
  const isTheirs =
    subject.ownsPronoun && reflexive === (subject.sex === 'male' ? 'himself' : 'herself');
  return reflexive && !isTheirs ? undefined : subject;
}

function reflexiveNear(sentence: string, index: number): string | undefined {
  const [ahead = ''] = sentence.slice(index, index + 25).split(/[,;]|\b(?:but|and)\b/, 1);
  const nearby = sentence.slice(Math.max(0, index - 30), index) + ahead;
  return /\bwho\b/.test(nearby) ? undefined : REFLEXIVE.exec(nearby)?.[0];
}

/** "Her husband, a heavy smoker", but not "a grandmother, a smoker" or "has two sons, a smoker". */
function isInApposition(name: string, before: string, after: string): boolean {
  return IN_APPOSITION.test(after) && !SEVERAL.test(name) && BELONGS_TO_PATIENT.test(before);
}

function isSubject(before: string, after: string, continues: boolean): boolean {
  if (AS_INFORMANT.test(after) || WITH_PATIENT.test(before)) return continues;
  if (/\bwhose $/.test(before)) return !after.includes(',');
  const description = OPENS_DESCRIPTION.exec(after);
  // The description ends at its bracket, or where the sentence takes up the patient again.
  const described = description && !/\)|[,;](?! ?\d)/.test(after.slice(description[0].length));
  if (described) return true;
  if (
    /^ ?(?:[,;]|and (?:is|has|smokes|quit)\b)/.test(after) &&
    /\w/.test(before) &&
    !/(?:his|her|:,?)\s*$/.test(before)
  )
    return continues;
  return (
    continues ||
    !AS_OBJECT.test(before) ||
    (/\bfor (?:a |his |her )?$/.test(before) && /\b(?:hist|hx|signif|notable)/.test(before))
  );
}

const HEADING =
  /\b(family (?:medical )?h(?:istory|x)|fam hx|fhx?)\b(?![\s/&]+(?:and )?(?:social|shx?)\b| of)|\b(?:social|shx?|habits|personal|tobacco|substance|pmh|hpi|medical history|assessment|plan|exam|review of)\b|\n\s*\n|\b[a-z]{3,}(?<!mother|father|brother|sister|son|daughter|aunt|uncle|mom|dad):/g;

/** Whether the nearest heading in the lower-case text before a place is that of the family history. */
export function endsInFamilyHistory(before: string): boolean {
  const headings = allMatches(HEADING, before);
  const last = headings.at(-1);
  const isBlankLine = last?.[0].trim() === '';
  const heading =
    isBlankLine && last.index - endOf(headings.at(-2) ?? last) < 3 ? headings.at(-2) : last;
  return (
    heading?.[1] !== undefined &&
    !/(?:social|shx?)[\s/&]+(?:and )?$/.test(before.slice(0, heading.index))
  );
}

const AGE_FORMS = everywhere(
  phrase`\b(\d\d)(?:[-\s]*(?:years?|yrs?)[-\s]old|[-\s]?y[./]?o|[-\s]?[mf]\b)|(?:^|[\n.,] ?)age:? (\d\d)\b(?! ?(?:-|to))|\b(?:(?:patient|he|she)(?: is|['’]s)|i(?: am|['’]m)) (?:now )?(\d\d)(?= ?(?:[,.]|and|now))`,
);
const NOT_PRESENT_AGE = words(/at|since|was|when|from|until|his|her|their|has|with|started|quit/);
const AGE_SEARCH_LENGTH = 1500;

/** The patient's age, where the opening of the note gives it. */
export function findPatientAge(text: string): (Span & { readonly age: number }) | undefined {
  // A capital dotted I is the one letter whose lower case is longer.
  const opening = text.slice(0, AGE_SEARCH_LENGTH).replaceAll('İ', 'i').toLowerCase();
  AGE_FORMS.lastIndex = 0;
  for (let match = AGE_FORMS.exec(opening); match; match = AGE_FORMS.exec(opening)) {
    const start = match.index;
    const end = endOf(match);
    const before =
      opening
        .slice(Math.max(0, start - 14), start)
        .split(/[.\n]/)
        .at(-1) ?? '';
    if (NOT_PRESENT_AGE.test(before) || OTHER.test(before + opening.slice(start, end + 10)))
      continue;
    const lead = match[0].search(/\w/);
    return { age: Number(match[1] ?? match[2] ?? match[3]), start: start + lead, end };
  }
  return undefined;
}
