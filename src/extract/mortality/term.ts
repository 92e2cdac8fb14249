import type { ConditionRole } from './terms/conditions.ts';
import type { JointName, QualifierName } from './terms/qualifiers.ts';
import type { CellType } from './terms/subtypes.ts';

interface Named {
  readonly id: string;
  readonly name: string;
}

export interface Site extends Named {
  readonly kind: 'site';
  /** The code of a malignant neoplasm here. */
  readonly code: string;
  /** Only a body region, such as the thigh, has a code for each tissue. */
  readonly region?: { readonly skin: string; readonly softTissue: string; readonly bone: string };
}

/** `unknown` is a tumour with nothing more said; `unproven` is a mass, which is not yet a neoplasm. */
export type Behaviour =
  'malignant' | 'secondary' | 'inSitu' | 'benign' | 'uncertain' | 'unknown' | 'unproven';

/** What a neoplasm grows from, which decides how its site becomes a code. */
export type Tissue =
  | 'any'
  | 'fixed'
  | 'bileDuct'
  | 'skin'
  | 'melanocyte'
  | 'mesothelium'
  | 'kaposi'
  | 'nerve'
  | 'softTissue'
  | 'bone'
  | 'glia'
  | 'meninges';

export interface Morphology extends Named {
  readonly kind: 'morphology';
  readonly behaviour: Behaviour;
  readonly tissue: Tissue;
  readonly code: string;
  /** Gives way to a more exact word, as "tumour" does to "glioma". */
  readonly general?: boolean;
  /** The word has other meanings too. */
  readonly ambiguous?: boolean;
}

export interface Condition extends Named {
  readonly kind: 'disorder';
  readonly role: ConditionRole;
}

export interface Qualifier extends Named {
  readonly kind: 'qualifier';
  readonly id: QualifierName | CellType;
}

export interface Joint {
  readonly kind: 'joint';
  readonly id: JointName;
}

/** What a run of words means. `other` is anything that the lexicon has no use for. */
export type Term =
  Site | Morphology | Condition | Qualifier | Joint | { readonly kind: 'filler' | 'other' };
