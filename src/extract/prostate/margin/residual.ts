// The margin as reports give it without the word: an R code, or "completely excised".
import { holdsAt } from '../../../text/patterns.ts';
import { toFinding, type Finding } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import { cuesOf, type Cue } from '../report/cues.ts';
import { Hint, PLUS, Term, toKinds, Word } from '../report/kinds.ts';
import { holding, type Passage } from '../report/passage.ts';
import type { Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';

/** OCR reads 0 as O and 1 as l. */
const STATUS_OF_CODE: Partial<Record<string, MarginStatus>> = {
  R0: 'negative',
  RO: 'negative',
  R1: 'positive',
  RL: 'positive',
  R2: 'positive',
  RX: 'indeterminate',
};
/** "pT2+" is a confined tumour that was cut into. */
const AFTER_CONFINED_STAGE = /(?<=pT2[abc]?)\+(?![pN])/y;
const AFTER_BLOCK_WORD = /(?<=(?:block|slide|section|cassette)s? )/iy;
const AFTER_RESIDUAL = /(?<=(?:residual|resect|status)[^\n]{0,32})/iy;
const THEN_RESECTION = /[ -]resection/iy;
const RESIDUAL = toKinds({ hints: Hint.rCode | Hint.plus | Hint.incomplete | Hint.complete });

function statusOfCode(text: string, passage: Passage, code: Cue): MarginStatus | undefined {
  const { cues, terms, hints } = passage;
  const isLegend = cues.some((cue) => cue.hints === Hint.rCode && cue !== code);
  if (isLegend || holdsAt(AFTER_BLOCK_WORD, text, code.start)) return undefined;
  const isStaging =
    hints & (Hint.tCode | Hint.nCode) ||
    terms & (Term.stage | Term.margin) ||
    holdsAt(AFTER_RESIDUAL, text, code.start) ||
    holdsAt(THEN_RESECTION, text, code.end);
  return isStaging ? STATUS_OF_CODE[text.slice(code.start, code.end).toUpperCase()] : undefined;
}

function statusAt(text: string, passage: Passage, cue: Cue): MarginStatus | undefined {
  switch (cue.hints) {
    case Hint.rCode:
      return statusOfCode(text, passage, cue);
    case Hint.plus:
      return holdsAt(AFTER_CONFINED_STAGE, text, cue.start) ? 'positive' : undefined;
    case Hint.incomplete:
      return 'positive';
    default:
      return passage.words & (Word.negation | Word.doubt) ? undefined : 'negative';
  }
}

function lastStatusIn(
  text: string,
  passages: readonly Passage[],
): Finding<MarginStatus> | undefined {
  for (let index = passages.length - 1; index >= 0; index--) {
    const passage = passages[index] as Passage;
    if (passage.isOtherOrgan) continue;
    for (const cue of cuesOf(passage.cues, RESIDUAL).reverse()) {
      const status = statusAt(text, passage, cue);
      if (status && !isAboutAnotherTime(passage, cue.start))
        return toFinding(status, 'stated', [{ start: cue.start, end: cue.end }]);
    }
  }
  return undefined;
}

/** The last such statement in the report. */
export function readResidual({ text, about }: Report): Finding<MarginStatus> | undefined {
  return lastStatusIn(text, about.residual) ?? lastStatusIn(text, holding(about.stage, PLUS));
}
