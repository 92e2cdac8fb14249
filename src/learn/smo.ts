import SVM from 'ml-svm';
import { seededRandom } from './random.ts';
import { addScaled, sparseDot, type Sample, type Separator, type SparseVector } from './vectors.ts';

/** Sequential minimal optimisation by ml-svm, with its support vectors summed into one hyperplane. */
export function trainSmo(samples: readonly Sample[], dimensions: number): Separator {
  const svm = new SVM<SparseVector>({
    C: 1,
    tol: 0.01,
    maxPasses: 3,
    // The built-in linear kernel multiplies dense rows, which takes a hundred times as long.
    kernel: { compute: sparseDot },
    random: seededRandom(),
    whitening: false,
  });
  svm.train(
    samples.map(({ vector }) => vector),
    samples.map(({ positive }) => (positive ? 1 : -1)),
  );

  const weights = new Float64Array(dimensions);
  svm.supportVectors().forEach((index, rank) => {
    const { vector, positive } = samples[index] as Sample;
    const alpha = svm.alphas[rank] ?? 0;
    addScaled(weights, vector, positive ? alpha : -alpha);
  });
  return { weights, bias: svm.b };
}
