// The margin as reports give it without the word: an R code, or "completely excised".
import { toFinding, type Finding } from '../../finding.ts';
import type { MarginStatus } from '../findings.ts';
import { has, holdsAt, type Cue } from '../report/cues.ts';
import { type Passage, type Report } from '../report/report.ts';
import { isAboutAnotherTime } from '../report/time.ts';
import { bears, SIGN } from '../report/signs.ts';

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

function statusOfCode(text: string, { cues }: Passage, code: Cue): MarginStatus | undefined {
  const isLegend = cues.some((cue) => cue.kind === 'rCode' && cue !== code);
  if (isLegend || holdsAt(AFTER_BLOCK_WORD, text, code.start)) return undefined;
  const isStaging =
    has(cues, 'tCode') || has(cues, 'nCode') || has(cues, 'stage') || has(cues, 'margin');
  if (
    !isStaging &&
    !holdsAt(AFTER_RESIDUAL, text, code.start) &&
    !holdsAt(/[ -]resection/iy, text, code.end)
  )
    return undefined;
  return STATUS_OF_CODE[text.slice(code.start, code.end).toUpperCase()];
}

function statusAt(text: string, passage: Passage, cue: Cue): MarginStatus | undefined {
  switch (cue.kind) {
    case 'rCode':
      return statusOfCode(text, passage, cue);
    case 'plus':
      return holdsAt(AFTER_CONFINED_STAGE, text, cue.start) ? 'positive' : undefined;
    case 'incomplete':
      return 'positive';
    case 'complete':
      return has(passage.cues, 'negation') || has(passage.cues, 'doubt') ? undefined : 'negative';
    default:
      return undefined;
  }
}

/** The last such statement in the report. */
export function readResidual({ text, about }: Report): Finding<MarginStatus> | undefined {
  let residual: Finding<MarginStatus> | undefined;
  for (const passage of [
    ...about.stage.filter((passage) => bears(passage, SIGN.plus)),
    ...about.residual,
  ]) {
    if (passage.isOtherOrgan) continue;
    for (const cue of passage.cues) {
      const status = statusAt(text, passage, cue);
      if (!status || isAboutAnotherTime(passage, cue.start)) continue;
      residual = toFinding(status, 'stated', [{ start: cue.start, end: cue.end }]);
    }
  }
  return residual;
}
