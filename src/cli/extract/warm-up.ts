// In a long run over pathology reports, it saves a tenth to optimise at once the rules that are hot
// at the start, and little after that. Notes gain nothing from it.
import { findAnchors } from '../../extract/anchors.ts';
import { paceOptimiser } from '../tune-engine.ts';
import type { Input } from './input/files.ts';
import type { Item } from './item.ts';

const LONG_RUN_BYTES = 20e6;
const WARM_UP_CHARACTERS = 2.5e6;

function areMostlyReports(items: readonly Item[]): boolean {
  const graded = items.filter(({ source }) => source && findAnchors(source.text).namesGleason);
  return graded.length > items.length / 2;
}

/** Gives a function to call before each batch. */
export function planWarmUp(inputs: readonly Input[]): (items: readonly Item[]) => void {
  let isOver = inputs.reduce((sum, { size = 0 }) => sum + size, 0) < LONG_RUN_BYTES;
  let characters = 0;
  return (items) => {
    if (isOver) return;
    if (characters >= WARM_UP_CHARACTERS) {
      paceOptimiser('reluctant');
      isOver = true;
    } else if (characters === 0) {
      isOver = !areMostlyReports(items);
      if (!isOver) paceOptimiser('eager');
    }
    characters += items.reduce((sum, { source }) => sum + (source?.text.length ?? 0), 0);
  };
}
