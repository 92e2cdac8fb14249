// The one search of a whole document. Each reader starts from the words that it finds.
import { anyOf } from '../text/patterns.ts';
import { compileSpotter, type Sought } from '../text/spotter.ts';

const TOBACCO: Sought = {
  trigrams: 'mok omk ack ?pk tob tab rlb cig ppd cpd pip ewp ups ?py nic t/e t/a'.split(' '),
  pattern: new RegExp(
    anyOf(
      // smok, and "pack" or "pk" before a unit of time
      /k(?:(?<=smok|somk)|(?<=pack|pk)(?:s|ets?|\(s\))?[-\s/.]{0,3}(?:y|a\b|per\b|d|each|every|and a|or two|of (?:camel|winston|kool|salem|pall|luck)))/,
      // tobacco, tob, Marlboro
      /b(?:(?<=t[oa]b)b?acc?o|(?<=tob)\b|(?<=marlb))/,
      /g(?<=cig)|d(?<=[pc]pd)|c(?<=nic)oti/,
      // pipe, Newports, roll-ups, and "py" after a number
      /p(?:(?<=pip)e\b|(?<=newp)orts)|s(?<=\d roll[-\s]?ups)|y(?<=[\d\s]py)[hr]?\b/,
      // T/E/D: tobacco, ethanol and drugs
      /[ea](?<=\bt\/.)\/d\b/,
    ),
    'iy',
  ),
  once: false,
};

/** "Prostat", also with the spaces that OCR puts inside words; TURP. */
const PROSTATE: Sought = {
  trigrams: ['ros', 'r o', 'o s', 'urp'],
  pattern: /(?:o(?<=p ?r o) ?s|s(?<=p ?ro ?s)) ?t ?a ?t|p(?<=turp)/iy,
  once: true,
};

const GLEASON: Sought = { trigrams: ['gle'], pattern: /e(?<=gle)ason/iy, once: true };

const spot = compileSpotter([TOBACCO, PROSTATE, GLEASON]);

export interface Anchors {
  /** The end of each word that may be of tobacco, in order. */
  readonly tobacco: readonly number[];
  readonly namesProstate: boolean;
  readonly namesGleason: boolean;
}

export function findAnchors(text: string): Anchors {
  const ends = spot(text);
  const namesGleason = ends[2]?.length !== 0;
  const namesProstate = namesGleason || ends[1]?.length !== 0;
  return { tobacco: ends[0] ?? [], namesProstate, namesGleason };
}
