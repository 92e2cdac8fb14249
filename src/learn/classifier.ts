export interface Prediction<Label extends string> {
  readonly label: Label;
  /** How far the text lies from the decision boundary. Near 0 the classifier is unsure; clear cases reach 1. */
  readonly margin: number;
}

export interface Classifier<Label extends string> {
  classify(text: string): Prediction<Label>;
}

export interface Example<Label extends string> {
  readonly text: string;
  readonly label: Label;
}

/** `smo` is ml-svm, for up to about a thousand sentences; `pegasos` takes any number. */
export type Trainer = 'smo' | 'pegasos';

/** What a classifier learns. Its shipped sentences are `models/<name>.jsonl`, one `{text, label}` a line. */
export interface LearningTask<Label extends string> {
  readonly name: string;
  readonly labels: readonly Label[];
  /** Raised whenever `features` changes, so that a model fitted to the old ones is refused. */
  readonly featureVersion: number;
  /** The terms of one example; a term that occurs n times has the value 1 + ln n. */
  readonly features: (text: string) => readonly string[];
  readonly trainer: Trainer;
  /** Whether rare classes weigh as much as common ones. Needs `pegasos`. */
  readonly balanceClasses: boolean;
}
