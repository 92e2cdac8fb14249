/** The part of ml-svm that Gleaner uses; the package has no types. */
declare module 'ml-svm' {
  interface Options<Row> {
    readonly C: number;
    readonly tol: number;
    readonly maxPasses: number;
    readonly kernel: { compute(first: Row, second: Row): number };
    readonly random: () => number;
    readonly whitening: boolean;
  }

  export default class SVM<Row> {
    constructor(options: Options<Row>);
    /** The multiplier of each support vector, in the order of `supportVectors()`. */
    readonly alphas: readonly number[];
    readonly b: number;
    train(rows: readonly Row[], labels: readonly (1 | -1)[]): void;
    supportVectors(): readonly number[];
  }
}
