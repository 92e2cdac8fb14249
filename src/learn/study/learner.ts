import { trainPegasos } from '../pegasos.ts';
import { dot, type Sample, type Separator, type SparseVector } from '../vectors.ts';

/** Whether a vector belongs to the positive class. */
export type Decide = (vector: SparseVector) => boolean;

export type Learner = (samples: readonly Sample[], dimensions: number) => Decide;

export function sideOf({ weights, bias }: Separator): Decide {
  return (vector) => dot(weights, vector) + bias > 0;
}

/** The study trains 400 SVMs and only ranks them, so each gets fewer steps than a shipped one. */
const STUDY_STEPS = 200_000;

export const learnSvm: Learner = (samples, dimensions) =>
  sideOf(trainPegasos(samples, dimensions, STUDY_STEPS));
