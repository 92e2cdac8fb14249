import { negationOf } from '../../../text/negation.ts';
import { namesOtherPerson, subjectAt, type OtherPerson } from '../../../text/people.ts';
import { phrase } from '../../../text/patterns.ts';
import type { Fact, Statement } from '../facts.ts';
import { readAnswer } from './answers.ts';
import { isNeutral } from './binding.ts';
import { generalFrom, isAboutThePatient } from './boilerplate.ts';
import { readClause } from './clause.ts';
import { slicePiece, wordsOf, type Piece } from './piece.ts';
import { toEntries, type Prompt } from './prompts.ts';
import type { Turn } from './quitting.ts';
import { splitClauses } from './split-clauses.ts';
import { readTemplate } from './templates.ts';
import { OTHER_TOPIC, PACKS, TOBACCO_WORD } from './vocabulary.ts';

/**
 * What words with no subject of their own ("quit in 2010") would be about.
 * `drifting` is tobacco with something else said since; `rival` is chewing, vaping or cannabis;
 * `theirs` is someone else's smoking.
 */
type Topic = 'tobacco' | 'drifting' | 'rival' | 'theirs' | 'other';

/** The people that a sentence may be about, from the text before it. */
export interface Company {
  readonly antecedent: OtherPerson | undefined;
  /** Whether the sentence goes on with a family history. */
  readonly inFamilyHistory: boolean;
}

const PACK_RATE = phrase`\b${PACKS}(?: and a half)?[-\s]*(?:a|per|/|each|every)?[-\s]*(?:day|daily|d\b|week|wk)`;
const PREDICATE = /\b(?:quit|stop|gave|start|began)/;
const SURELY_TOBACCO = /smoker|tob|cig|ppd|p[ac]*k|py\b/;
const OWN_SUBJECT = /^\W*(?:(?:but|and|though|however) )?(?:the )?(?:he|she|i|patient|pt)\b/;
/** "Her husband smokes, but she does not". */
const ECHOED_DENIAL = /\b(?:(never)(?: has| did| have)?|(?:does|do) ?(?:not|n't))\W*$/;

/** Reads the sentences of one passage in turn, keeping track of topic and open questions. */
export class PassageReader {
  readonly facts: Fact[] = [];
  private topic: Topic = 'other';
  /** Whether the topic was set by an earlier sentence. */
  private topicIsOlder = false;
  private sentence = 0;
  private pending: Prompt | undefined;
  private undated: Turn['kind'] | undefined;
  private readonly note: string;
  private readonly today: string | undefined;
  private readonly passage: number;

  constructor(note: string, today: string | undefined, passage: number) {
    this.note = note;
    this.today = today;
    this.passage = passage;
  }

  get awaitsAnswer(): boolean {
    return this.pending !== undefined;
  }

  get isOnTopic(): boolean {
    return this.topic !== 'other';
  }

  read(sentence: Piece, company: Company): void {
    [this.sentence, this.topicIsOlder] = [sentence.start, true];
    const general = generalFrom(sentence, this.note);
    const generalStart = general === undefined ? Infinity : sentence.start + general;
    for (const { prompt, body } of toEntries(sentence)) {
      if (prompt) this.open(prompt);
      // Cerner puts the answer before its label, and closes the label with ":.".
      if (!/[\w#%+_½¼¾]/.test(body.text)) {
        if (prompt && body.text.startsWith('.')) this.pending = undefined;
        continue;
      }
      const isTheirs =
        prompt !== undefined &&
        this.isOthers(sentence.text, prompt.start - sentence.start, company);
      if (isTheirs) [this.topic, this.pending] = ['theirs', undefined];
      else this.readBody(body, generalStart, company);
    }
  }

  private open(prompt: Prompt): void {
    const isOwn = TOBACCO_WORD.test(prompt.text) || /\bpacks?\b/.test(prompt.text);
    [this.undated, this.topicIsOlder] = [undefined, false];
    if (prompt.kind === 'other') this.topic = prompt.text.includes('#') ? 'rival' : 'other';
    else if (prompt.kind === 'shared') this.topic = 'other';
    else if (prompt.kind !== 'aside' && (isOwn || this.topic === 'drifting'))
      this.topic = 'tobacco';
    const isAnswerable =
      this.topic === 'tobacco' || prompt.kind === 'shared' || prompt.kind === 'aside';
    this.pending = isAnswerable ? prompt : undefined;
  }

  private readBody(body: Piece, generalStart: number, company: Company): void {
    const prompt = this.pending;
    this.pending = undefined;
    const answer =
      prompt && prompt.start < generalStart ? readAnswer(prompt, body, this.today) : undefined;
    if (prompt?.kind === 'aside' && !TOBACCO_WORD.test(body.text)) return;
    this.keep(answer?.statements ?? [], body.start);
    let rest = slicePiece(body, answer?.length ?? 0);
    const template = readTemplate(rest, this.today);
    if (template) {
      this.keep(template.statements, body.start);
      this.topic = 'tobacco';
      rest = slicePiece(rest, template.end);
    }

    let recital = generalStart;
    for (const piece of splitClauses(rest)) {
      if (piece.start > recital && isAboutThePatient(piece.text)) recital = Infinity;
      const told = slicePiece(piece, 0, Math.max(0, recital - piece.start));
      const isWhole = told.text === piece.text;
      if (isWhole || isAboutThePatient(told.text)) this.readPiece(told, rest, company, prompt);
      if (!isWhole) this.topic = 'other';
    }
    if (answer && this.topic === 'drifting') this.topic = 'tobacco';
  }

  private isOthers(sentence: string, index: number, company: Company): boolean {
    const { antecedent, inFamilyHistory } = company;
    if (inFamilyHistory && !/\b(?:patient|pt|social|shx?|habits)\b/.test(sentence.slice(0, index)))
      return true;
    if (!antecedent && !namesOtherPerson(sentence)) return false;
    return subjectAt(sentence, index, antecedent) !== undefined;
  }

  private readPiece(
    piece: Piece,
    sentence: Piece,
    company: Company,
    prompt: Prompt | undefined,
  ): void {
    const offset = piece.start - sentence.start;
    const word =
      TOBACCO_WORD.exec(piece.text) ?? (this.topic === 'rival' ? null : PACK_RATE.exec(piece.text));
    const isOthers =
      this.isOthers(
        sentence.text,
        offset + ((word ?? PREDICATE.exec(piece.text))?.index ?? piece.text.length),
        company,
      ) ||
      (word !== null && isOfRelative(piece.text.slice(word.index)));
    const other = OTHER_TOPIC.exec(piece.text);
    const carried = this.undated;
    this.undated = undefined;
    if (isOthers) {
      this.topic = word || this.topic === 'theirs' ? 'theirs' : 'other';
      return;
    }
    // After "Marijuana:", a bare "smokes daily" is not tobacco.
    const smokesRival =
      this.topic === 'rival' &&
      !this.topicIsOlder &&
      !SURELY_TOBACCO.test(piece.text) &&
      !OWN_SUBJECT.test(piece.text);
    const named = word !== null && !smokesRival;
    const takesUpTopic = this.topic === 'theirs' && offset > 0 && OWN_SUBJECT.test(piece.text);
    // "Still on 30 a day, despite advice on smoking" names its subject afterwards.
    const looksAhead =
      this.topicIsOlder &&
      offset === 0 &&
      !word &&
      isNeutral(piece.text) &&
      TOBACCO_WORD.test(sentence.text);
    if (looksAhead) this.topic = 'tobacco';
    const inherits = takesUpTopic || this.topic === 'tobacco' || this.topic === 'drifting';
    const opensElsewhere =
      other !== null &&
      !/\b(?:quit|stopped|switched|gave up)\b/.test(piece.text.slice(0, other.index));
    let said = 0;
    if (named || (inherits && !opensElsewhere)) {
      const follows = this.topic === 'tobacco' || takesUpTopic;
      const clause = {
        text: piece.text,
        start: piece.start,
        sentence: sentence.text,
        offset,
        named,
        follows,
      };
      const { statements, undated } = readClause(
        clause,
        follows && !named && givesOnlyTime(piece.text) ? carried : undefined,
        this.today,
      );
      this.keep(
        prompt ? statements.map((statement) => underLabel(statement, prompt)) : statements,
        piece.start,
      );
      this.undated = undated;
      said = statements.length;
    }
    const echo = takesUpTopic ? ECHOED_DENIAL.exec(piece.text) : null;
    if (echo)
      this.keep(
        [
          {
            kind: 'status',
            cue: echo[1] ? 'never' : 'denial',
            span: wordsOf(slicePiece(sentence, 0, offset + piece.text.length)),
          },
        ],
        piece.start,
      );

    const isRival = other?.[0] === '#' && !negationOf(sentence.text, offset + other.index);
    if (isRival) this.keep([{ kind: 'rival', span: wordsOf(piece) }], piece.start);
    if (other) this.topicIsOlder = false;
    if (named || said > 0) this.topic = 'tobacco';
    else if (other) this.topic = isRival ? 'rival' : 'other';
    else if (this.topic === 'tobacco' && !isNeutral(piece.text)) this.topic = 'drifting';
  }

  private keep(statements: readonly Statement[], clause: number): void {
    for (const statement of statements)
      this.facts.push({ ...statement, clause, sentence: this.sentence, passage: this.passage });
  }
}

/** An average, or a rate under "Smoking history", need not be today's. */
function underLabel(statement: Statement, prompt: Prompt): Statement {
  if (statement.kind === 'rate' && prompt.text.startsWith('av'))
    return { ...statement, when: 'average' };
  const isHistory = prompt.kind === 'ever' || prompt.text.startsWith('av');
  return isHistory &&
    statement.kind === 'status' &&
    statement.cue === 'likely' &&
    statement.fromRate
    ? { ...statement, cue: 'ever' }
    : statement;
}

function givesOnlyTime(text: string): boolean {
  return (
    !/\b(?:smok|start|beg[au]n|for|x|after|from|day|until)/.test(
      text.replace(/\b(?:yesterday|today)/, ''),
    ) &&
    isNeutral(
      text.replace(
        /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*|\w+(?:teen|ty)\b/g,
        '',
      ),
    )
  );
}

/** "Tobacco use in her father". */
function isOfRelative(fromWord: string): boolean {
  const owner = /^\w+(?: \w+)? (?:in|by|among) ((?:\w+ )?\w+)/.exec(fromWord)?.[1];
  return owner !== undefined && namesOtherPerson(owner);
}
