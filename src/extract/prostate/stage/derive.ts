// The T category that the findings amount to (AJCC 8), and where a stated one departs from them.
import { toFinding, type Finding, type Span } from '../../finding.ts';
import type { Presence } from '../findings.ts';
import type { Nodes } from '../nodes/index.ts';
import { withDoubts } from '../review.ts';
import type { Spread } from '../spread.ts';

const isPresent = (finding: Finding<Presence> | undefined): boolean => finding?.value === 'present';
const isAbsent = (finding: Finding<Presence> | undefined): boolean => finding?.value === 'absent';

function from(value: string, grounds: readonly (Finding<Presence> | undefined)[]): Finding<string> {
  const evidence: Span[] = [];
  const doubts: string[] = [];
  for (const ground of grounds) {
    if (!ground) continue;
    evidence.push(...ground.evidence.filter((span) => !evidence.includes(span)));
    if (ground.reviewReasons) doubts.push(...ground.reviewReasons);
  }
  return withDoubts(toFinding(value, 'derived', evidence), doubts);
}

export function deriveT({
  extension,
  vesicle,
  bladderNeck,
  neighbour,
}: Spread): Finding<string> | undefined {
  if (isPresent(neighbour))
    return withDoubts(from('T4', [neighbour]), [
      'No stage is stated, and pT4 rests on the wording alone.',
    ]);
  if (isPresent(vesicle)) return from('T3b', [vesicle]);
  if (isPresent(extension)) return from('T3a', [extension, vesicle]);
  if (isPresent(bladderNeck)) return from('T3a', [bladderNeck, vesicle]);
  if (isAbsent(extension)) return from('T2', [extension, vesicle]);
  if (!isAbsent(vesicle)) return undefined;
  return withDoubts(from('T2', [vesicle]), [
    'The report does not say whether there is extraprostatic extension.',
  ]);
}

export function doubtAboutT(
  value: string,
  { extension, vesicle, bladderNeck }: Spread,
): string | undefined {
  const isConfined = value.startsWith('T2') || value === 'T0';
  const conflict = (finding: string): string =>
    `The stage is p${value}, but the report ${finding}.`;
  if (value === 'T3c') return 'pT3c is not a current prostate category.';
  if ((isConfined || value === 'T3a') && isPresent(vesicle))
    return conflict('describes seminal vesicle invasion');
  if (isConfined && isPresent(extension)) return conflict('describes extraprostatic extension');
  if (value === 'T3b' && isAbsent(vesicle)) return conflict('finds the seminal vesicles free');
  if (value === 'T3a' && isAbsent(extension) && !isPresent(bladderNeck))
    return conflict('finds no extraprostatic extension');
  return undefined;
}

const NODES_AS: Partial<Record<string, string>> = {
  N0: 'finds the nodes free',
  N1: 'describes a node with metastasis',
  NX: 'says that no nodes were examined',
};

export function doubtAboutN(value: string, { category }: Nodes): string | undefined {
  if (!category || category.value === value) return undefined;
  return `The stage is p${value}, but the report ${NODES_AS[category.value]}.`;
}
