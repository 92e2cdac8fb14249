import { anyOf, everywhere, overwrite, phrase } from '../../../text/patterns.ts';
import { Gate, type Signed } from '../../../text/signs.ts';

/** Slips of the keyboard in the words that decide a status or an amount. None is shorter than its word. */
const SLIPS = {
  quit: 'qiut quti quitt quite',
  former: 'fromer fomrer formre forner',
  never: 'nevre neevr nveer',
  denies: 'deneis dneies deines',
  stopped: 'stoppde stpoped',
  smoker: 'somker smoekr smokre',
  smokes: 'somkes smoeks smokse',
  smoked: 'somked smoekd smokde',
  smoking: 'somking smokign smoknig smokeing',
  tobacco: 'tabacco tobbaco tobbacco tobacoo',
  // Tobacco, ethanol or alcohol, and drugs.
  'tob/#': 't/e/d t/a/d',
  pack: 'pakc pcak',
  packs: 'pakcs pcaks pacsk',
  day: 'dya',
  year: 'yera yaer',
  years: 'yeras yaers yeasr',
};
const SPELLINGS = new Map(
  Object.entries(SLIPS).flatMap(([word, slips]) => slips.split(' ').map((slip) => [slip, word])),
);
/** "Quite" is a slip only in "quite smoking" and "quite in 2010". */
const MISSPELT = new Gate(
  everywhere(phrase`\b${anyOf(...SPELLINGS.keys())}\b(?<!quite(?! (?:smok|in \d|\d)))`),
  Object.values(SLIPS).join(' ').replaceAll('/', '_'),
);
const ROW_OF_DOTS = /\.{3,}/g;

function mend(slip: string): string {
  return (SPELLINGS.get(slip) ?? '\t').padEnd(slip.length);
}

/** Mends a lower-case sentence and keeps its length. A row of dots after a label becomes a tab. */
export function respell({ text, signs }: Signed): string {
  const undotted = text.includes('...') ? text.replace(ROW_OF_DOTS, mend) : text;
  return MISSPELT.opensFor(signs) ? overwrite(undotted, MISSPELT.pattern, mend) : undotted;
}
