// The T category that the findings amount to (AJCC 8), and where a stated one departs from them.
import { toFinding, type Finding } from '../../finding.ts';
import type { Presence, StageFinding } from '../findings.ts';
import type { Nodes } from '../nodes/index.ts';
import { withDoubt, withDoubts } from '../review.ts';
import type { Spread } from '../spread/index.ts';

function from(
  value: string,
  ground: Finding<Presence>,
  vesicle?: Finding<Presence>,
): Finding<string> {
  const evidence = vesicle
    ? [...new Set([...ground.evidence, ...vesicle.evidence])]
    : ground.evidence;
  const finding = withDoubts(toFinding(value, 'derived', evidence), ground.reviewReasons);
  return withDoubts(finding, vesicle?.reviewReasons);
}

export function deriveT({
  extension,
  vesicle,
  bladderNeck,
  neighbour,
}: Spread): Finding<string> | undefined {
  if (neighbour?.value === 'present')
    return withDoubt(
      from('T4', neighbour),
      'No stage is stated, and pT4 rests on the wording alone.',
    );
  if (vesicle?.value === 'present') return from('T3b', vesicle);
  if (extension?.value === 'present') return from('T3a', extension, vesicle);
  if (bladderNeck?.value === 'present') return from('T3a', bladderNeck, vesicle);
  if (extension) return from('T2', extension, vesicle);
  const doubt = 'The report does not say whether there is extraprostatic extension.';
  return vesicle && withDoubt(from('T2', vesicle), doubt);
}

const SPREAD_AS = {
  vesicle: {
    present: 'describes seminal vesicle invasion',
    absent: 'finds the seminal vesicles free',
  },
  extension: {
    present: 'describes extraprostatic extension',
    absent: 'finds no extraprostatic extension',
  },
};

function atOddsWith(value: string, spread: Spread): keyof typeof SPREAD_AS | undefined {
  const { extension, vesicle, bladderNeck } = spread;
  if (value === 'T3b') return vesicle?.value === 'absent' ? 'vesicle' : undefined;
  const isConfined = value.startsWith('T2') || value === 'T0';
  if (!isConfined && value !== 'T3a') return undefined;
  if (vesicle?.value === 'present') return 'vesicle';
  if (isConfined) return extension?.value === 'present' ? 'extension' : undefined;
  return extension?.value === 'absent' && bladderNeck?.value !== 'present'
    ? 'extension'
    : undefined;
}

/** Where a stated stage and a finding disagree, either may be the wrong one, so both are flagged. */
export function checkT(pT: StageFinding, spread: Spread): { pT: StageFinding; spread: Spread } {
  if (pT.value === 'T3c')
    return { pT: withDoubt(pT, 'pT3c is not a current prostate category.'), spread };
  const structure = atOddsWith(pT.value, spread);
  if (!structure) return { pT, spread };
  const finding = spread[structure] as Finding<Presence>;
  const doubt = `The stage is p${pT.value}, but the report ${SPREAD_AS[structure][finding.value]}.`;
  return {
    pT: withDoubt(pT, doubt),
    spread: { ...spread, [structure]: withDoubt(finding, doubt) },
  };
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
