import { seededRandom, shuffleInPlace } from './random.ts';

export interface Grouped {
  readonly label: string;
  /** Rows of one group share a fold, so that no text is tested on a model that saw its twin. */
  readonly group: string;
}

/** The positions of the rows that one round of cross-validation trains on and tests. */
export interface Fold {
  readonly training: readonly number[];
  readonly testing: readonly number[];
}

/**
 * Stratified folds, the same on every run. Groups are dealt out largest first, each to the fold
 * that has least of its labels. With fewer groups than `count` there is one fold a group.
 */
export function stratifiedFolds(rows: readonly Grouped[], count: number): Fold[] {
  const groups = shuffledGroups(rows).sort((first, second) => second.length - first.length);
  const folds = Array.from({ length: Math.min(count, groups.length) }, () => ({
    members: new Set<number>(),
    labelCounts: new Map<string, number>(),
  }));
  for (const group of groups) {
    const crowding = ({ members, labelCounts }: (typeof folds)[number]): number => {
      const sameLabels = group.reduce((sum, { label }) => sum + (labelCounts.get(label) ?? 0), 0);
      const tieBreak = members.size / rows.length;
      return sameLabels + tieBreak;
    };
    const emptiest = folds.reduce((best, fold) => (crowding(fold) < crowding(best) ? fold : best));
    for (const { position, label } of group) {
      emptiest.members.add(position);
      emptiest.labelCounts.set(label, (emptiest.labelCounts.get(label) ?? 0) + 1);
    }
  }
  const positions = [...rows.keys()];
  return folds.map(({ members }) => ({
    training: positions.filter((position) => !members.has(position)),
    testing: positions.filter((position) => members.has(position)),
  }));
}

export function pick<Row>(rows: readonly Row[], positions: Iterable<number>): Row[] {
  return Array.from(positions, (position) => rows[position] as Row);
}

interface Member {
  readonly position: number;
  readonly label: string;
}

function shuffledGroups(rows: readonly Grouped[]): Member[][] {
  const groups = new Map<string, Member[]>();
  rows.forEach(({ group, label }, position) => {
    groups.getOrInsert(group, []).push({ position, label });
  });
  const order = Int32Array.from({ length: groups.size }, (_, index) => index);
  shuffleInPlace(order, seededRandom());
  return pick([...groups.values()], order);
}
