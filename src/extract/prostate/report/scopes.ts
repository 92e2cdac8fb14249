// Each tracker is shown a report's statements in order, and remembers what governs the next.
import { has, type Cue } from './cues.ts';
import { isPartLabel, type Section } from './sections.ts';
import type { Statement } from './statements.ts';

/** An addendum below the report runs to the end. One above it ends at the report's own diagnosis. */
export function revisionTracker(): (statement: Statement) => number {
  let revisions = 0;
  let current = 0;
  let originalHasBegun = false;
  let revisionHasContent = false;
  return ({ heading, cues }) => {
    const isDiagnosis = heading === 'diagnosisHeading';
    if (heading === 'revisionHeading') {
      current = ++revisions;
      revisionHasContent = false;
    } else if (heading === 'originalHeading') {
      current = 0;
    } else if (isDiagnosis && !originalHasBegun && revisionHasContent) {
      current = 0;
    }
    const hasContent = cues.some(({ role }) => role === 'topic');
    if (current > 0) revisionHasContent ||= hasContent;
    else originalHasBegun ||= isDiagnosis || has(cues, 'gleason');
    return has(cues, 'now') && heading !== 'originalHeading' ? revisions : current;
  };
}

export function samplingTracker(text: string): (statement: Statement, section: Section) => boolean {
  let isUnderBiopsy = false;
  return (statement, section) => {
    const { cues } = statement;
    if (section === 'history' || section === 'narrative') return false;
    if (has(cues, 'prostatectomy') || has(cues, 'cystoprostatectomy')) isUnderBiopsy = false;
    else if (has(cues, 'biopsy') && has(cues, 'prostate')) {
      isUnderBiopsy ||= isPartLabel(text, statement);
    }
    return isUnderBiopsy;
  };
}

export function isOrgan({ kind }: Cue): boolean {
  return kind === 'otherOrgan' || kind === 'prostate' || kind === 'gleason';
}

/** "Bladder: ...", "urothelial carcinoma invades the prostate" and "pT3a (prostate)" name their organ first. */
function organNamedBy({ cues }: Statement): Cue | undefined {
  return has(cues, 'gleason') ? cues.find(({ kind }) => kind === 'gleason') : cues.find(isOrgan);
}

const SECOND_CANCER = /urothelial|transitional|rect|colon|sigmoid|renal/iy;

function namesSecondCancer(text: string, { cues }: Statement): boolean {
  return cues.some((cue, index) => {
    if (cue.kind === 'cystoprostatectomy') return true;
    if (cue.kind !== 'otherOrgan') return false;
    if (text.slice(cue.end - 6, cue.end).toLowerCase() === 'ectomy') return true;
    if (cues[index + 1]?.kind !== 'tumour') return false;
    SECOND_CANCER.lastIndex = cue.start;
    return SECOND_CANCER.test(text) && !has(cues, 'negation') && !has(cues, 'clear');
  });
}

/** Only a report with a second cancer is divided: elsewhere "bladder" is just a margin's name. */
export function organTracker(
  text: string,
  statements: readonly Statement[],
  sections: readonly Section[],
): (statement: Statement, section: Section) => boolean {
  const hasSecondCancer = statements.some(
    (statement, index) => sections[index] !== 'history' && namesSecondCancer(text, statement),
  );
  if (!hasSecondCancer) return () => false;
  let isOther = true;
  return (statement, section) => {
    const organ = section === 'history' ? undefined : organNamedBy(statement);
    if (!organ) return isOther;
    const { cues } = statement;
    // "Prostatic stroma: not involved" and "Ureteric margins are clear" do not change the subject.
    const isAside = has(cues, 'margin') || has(cues, 'node') || isAboutStroma(text, organ);
    if (isAside) return isAboutStroma(text, organ) || organ.kind === 'otherOrgan';
    isOther = organ.kind === 'otherOrgan';
    return isOther;
  };
}

function isAboutStroma(text: string, { end }: Cue): boolean {
  return /^ (?:strom|duct)(?!al adeno)/i.test(text.slice(end, end + 16));
}
