import { trainPegasos } from '../pegasos.ts';
import { dot, type Sample, type Separator, type SparseVector } from '../vectors.ts';

/** Whether a vector belongs to the positive class. */
export type Decide = (vector: SparseVector) => boolean;

export type Learner = (samples: readonly Sample[], dimensions: number) => Decide;

export function sideOf({ weights, bias }: Separator): Decide {
  return (vector) => dot(weights, vector) + bias > 0;
}

export const learnSvm: Learner = (samples, dimensions) => sideOf(trainPegasos(samples, dimensions));
