import type { Span } from '../../../text/span.ts';
import type { Passage } from '../report/passage.ts';
import type { Tally } from './counts.ts';

export type NodeStatus = 'positive' | 'negative' | 'unsampled';

export interface NodeStatement extends Tally {
  readonly passage: Passage;
  readonly evidence: readonly Span[];
  /** A checklist's count field, as against the diagnosis of one part. */
  readonly isField: boolean;
  readonly status: NodeStatus | undefined;
}
