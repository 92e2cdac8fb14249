// How far the tumour has grown: through the capsule, into a vesicle, the bladder neck or beyond.
import type { Finding } from '../../finding.ts';
import { claimsAt, type Claim } from '../claims/index.ts';
import type { Presence } from '../findings.ts';
import { seek, type Cue } from '../report/cues.ts';
import { Hint, Term, toKinds, Word } from '../report/kinds.ts';
import type { Report } from '../report/report.ts';
import { isAboutSpread } from './mentions.ts';
import { count, settle, type Tally } from './tally.ts';

export interface Spread {
  readonly extension: Finding<Presence> | undefined;
  readonly vesicle: Finding<Presence> | undefined;
  readonly bladderNeck: Finding<Presence> | undefined;
  /** The rectum, bladder wall, levator muscle, sphincter or pelvic wall. */
  readonly neighbour: Finding<Presence> | undefined;
}

const SPREAD = toKinds({ terms: Term.anySpread });
/** "Not" and "non" stand this close before "organ confined". */
const NEGATION_REACH = 8;

/** "Organ confined" denies extension, unless it is denied itself. */
function asClaimOfExtension({ passage, said, evidence }: Claim, confined: Cue): Claim {
  const { cues, label, words } = passage;
  const isBareNo = label?.length === cues.length - 2;
  const isJustBefore = ({ start, end }: Cue): boolean =>
    start < confined.start && confined.start - end <= NEGATION_REACH;
  const isDenied =
    words & Word.negation &&
    (isBareNo || cues.some((cue) => cue.words & Word.negation && isJustBefore(cue)));
  return { verdict: isDenied ? 'present' : 'absent', passage, said, evidence };
}

/** Fat that was sent apart and is benign says nothing of the gland's own edge. */
function isAboutFatInvasion({ verdict, said: { terms } }: Claim): boolean {
  if (verdict === 'present') return !(terms & Term.node);
  return verdict === 'absent' && (terms & Term.invasion) !== 0;
}

export function readSpread(report: Report): Spread {
  const { text } = report;
  let extension: Tally | undefined;
  let vesicle: Tally | undefined;
  let bladderNeck: Tally | undefined;
  let neighbour: Tally | undefined;
  for (const passage of report.about.spread) {
    const { cues, section, isOtherOrgan, hints } = passage;
    if (isOtherOrgan || section === 'frozen' || hints & Hint.grossWord) continue;
    for (let index = seek(cues, SPREAD, 0); index >= 0; index = seek(cues, SPREAD, index + 1)) {
      if (!isAboutSpread(report, passage, index)) continue;
      const cue = cues[index] as Cue;
      const { terms } = cue;
      for (const claim of claimsAt(report, passage, cue)) {
        if (terms & Term.vesicle) vesicle = count(vesicle, claim);
        else if (terms & Term.bladderNeck) bladderNeck = count(bladderNeck, claim);
        else if (terms & Term.neighbour) neighbour = count(neighbour, claim);
        else if (terms & Term.confined)
          extension = count(extension, asClaimOfExtension(claim, cue));
        else if (terms & Term.extension || isAboutFatInvasion(claim))
          extension = count(extension, claim);
      }
    }
  }
  return {
    extension: extension && settle(text, 'extraprostatic extension', extension),
    vesicle: vesicle && settle(text, 'seminal vesicle invasion', vesicle),
    bladderNeck: bladderNeck && settle(text, 'bladder neck invasion', bladderNeck),
    neighbour: neighbour && settle(text, 'invasion of a neighbouring organ', neighbour),
  };
}
