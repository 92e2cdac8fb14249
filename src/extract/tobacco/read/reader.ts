import type { Fact, Statement } from '../facts.ts';
import { readAnswer, underPrompt } from './answers.ts';
import { isNeutral } from './binding.ts';
import { isAboutThePatient } from './boilerplate.ts';
import { readClause } from './clause.ts';
import { isOthers, type Company } from './company.ts';
import { quitAtEvent } from './events.ts';
import { slicePiece, wordsOf, type Piece } from './piece.ts';
import type { Prompt } from './prompts.ts';
import type { Turn } from './quitting.ts';
import type { Sentence } from './sentence.ts';
import { splitClauses } from './split-clauses.ts';
import { readTemplate } from './templates.ts';
import { TopicTracker } from './topic.ts';
import { TOBACCO_WORD } from './vocabulary.ts';

const FILLER = /^(?:\W*\b(?:um+|uh+(?!-)|erm?|hmm+|oh|well|ok|okay|sorry)\b)+[\s,.]*$/;
const ONLY_WHEN = /^\W*(?:(?:and|ok|okay|good)\W+)*when(?: was (?:that|this))?\W*$/;
const ONLY_YEAR = /^\W*(?:in )?(?:19|20)\d\d\W*$/;
const HAS_CONTENT = /[\w#%+½¼¾]|\(-\)/;

/** Reads the sentences of one passage in turn, and adds what they say to `facts`. */
export class PassageReader {
  readonly topic = new TopicTracker();
  /** The label or question that the next words will answer. */
  private pending: Prompt | undefined;
  /** A quit or relapse that the next clause may date. */
  private undated: Turn['kind'] | undefined;
  private sentence = 0;
  private company: Company | undefined;
  /** Where the sentence stops speaking of this patient. */
  private general: number | undefined;

  constructor(
    private readonly note: string,
    private readonly today: string | undefined,
    private readonly passage: number,
    private readonly facts: Fact[],
  ) {}

  get awaitsAnswer(): boolean {
    return this.pending !== undefined;
  }

  read({ whole: sentence, company, general, entries }: Sentence): void {
    // The "A." of a transcript stands between a question and its answer.
    if (sentence.text === 'q.' || sentence.text === 'a.') return;
    this.sentence = sentence.start;
    this.company = company;
    this.general = general;
    this.topic.beginSentence();
    entries.forEach(({ prompt, body }) => {
      if (prompt) this.open(prompt, sentence);
      if (HAS_CONTENT.test(body.text)) this.readBody(body);
      // Cerner puts the answer before its label, and closes the label with ":.".
      else if (prompt && body.text.startsWith('.')) this.pending = undefined;
    });
  }

  private open(asked: Prompt, sentence: Piece): void {
    const prompt = this.inContext(asked);
    const isTheirs = isOthers(sentence.text, prompt.start - sentence.start, this.company);
    const isGeneral = prompt.start >= (this.general ?? Infinity);
    this.undated = undefined;
    this.topic.followPrompt(prompt);
    if (isTheirs) {
      this.topic.set('theirs');
      this.company = { inFamilyHistory: true };
    }
    const isAnswerable =
      this.topic.isTobacco || prompt.kind === 'shared' || prompt.kind === 'aside';
    this.pending = isAnswerable && !isTheirs && !isGeneral ? prompt : undefined;
  }

  /** A question of a word or two means what the last answer left open. */
  private inContext(prompt: Prompt): Prompt {
    const asksWhen = this.undated === 'quit' && ONLY_WHEN.test(prompt.text);
    return asksWhen ? { ...prompt, kind: 'quit' } : prompt;
  }

  private readBody(body: Piece): void {
    const prompt = this.pending;
    if (prompt && FILLER.test(body.text)) return;
    this.pending = undefined;
    if (prompt?.kind === 'aside' && !TOBACCO_WORD.test(body.text)) return;
    const answer = prompt && readAnswer(prompt, body, this.today);
    if (answer) this.keep(answer.statements, body.start);
    let prose = answer ? slicePiece(body, answer.length) : body;
    const template = readTemplate(prose, this.today);
    if (template) {
      this.keep(template.statements, body.start);
      this.topic.set('tobacco');
      prose = slicePiece(prose, template.end);
    }
    splitClauses(prose).forEach((piece) => this.readUnlessGeneral(piece, prose, prompt));
    if (answer) this.topic.resume();
  }

  private readUnlessGeneral(piece: Piece, prose: Piece, prompt: Prompt | undefined): void {
    if (this.general === undefined) return this.readPiece(piece, prose, prompt);
    const length = this.general - piece.start;
    const resumes = length < 0 && isAboutThePatient(piece.text);
    if (resumes) this.general = undefined;
    if (resumes || length >= piece.text.length) return this.readPiece(piece, prose, prompt);
    const lead = slicePiece(piece, 0, Math.max(0, length));
    if (isAboutThePatient(lead.text)) this.readPiece(lead, prose, prompt);
    this.topic.set('other');
  }

  private readPiece(piece: Piece, prose: Piece, prompt: Prompt | undefined): void {
    const clause = this.topic.enter(piece, prose, this.company);
    const reading = clause && readClause(clause, this.turnDatedBy(piece), this.today);
    // In "gave up, um, five years ago", the date is still to come.
    const isPause =
      reading?.statements.length === 0 &&
      piece.start > prose.start &&
      this.undated &&
      isNeutral(piece.text);
    if (!isPause) this.undated = reading?.undated;
    if (reading?.statements.length)
      this.keep(prompt ? underPrompt(reading.statements, prompt) : reading.statements, piece.start);
    if (reading?.undated === 'quit' || reading?.undated === 'abstinence')
      this.dateByEvent(piece, prose);
    const wasOfSmoking = clause?.named === true || Boolean(reading?.statements.length);
    const isRival = this.topic.leave(piece, prose, wasOfSmoking);
    if (!prompt && !this.topic.isTobacco && this.hasJustDenied()) this.topic.drop();
    if (isRival) this.keep([{ kind: 'rival', span: wordsOf(piece) }], piece.start);
  }

  private dateByEvent(piece: Piece, prose: Piece): void {
    const quit = quitAtEvent(this.note, piece, prose, this.today);
    if (quit) this.keep([quit], piece.start);
  }

  /** After a denial and another subject, "quit in 2010" is about that subject. */
  private hasJustDenied(): boolean {
    const last = this.facts.at(-1);
    return last?.kind === 'status' && (last.cue === 'denial' || last.cue === 'never');
  }

  /** "Quit at 42 (1995)" gives a second time for the same quit. */
  private turnDatedBy({ text }: Piece): Turn['kind'] | undefined {
    const last = this.facts.at(-1);
    const addsYear =
      last?.kind === 'quit' && last.sentence === this.sentence && ONLY_YEAR.test(text);
    return addsYear ? 'quit' : this.undated;
  }

  private keep(statements: readonly Statement[], clause: number): void {
    const place = { clause, sentence: this.sentence, passage: this.passage };
    statements.forEach((statement) => this.facts.push(Object.assign(statement, place)));
  }
}
