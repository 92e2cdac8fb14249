import { describe, expect, it } from '@jest/globals';
import { findAnchors } from '../../src/extract/anchors.ts';
import { mayGiveFindings } from '../../src/extract/prostate/report/anchors.ts';

describe('the search of a whole document', () => {
  it('finds a word once at every place, also where two blocks meet', () => {
    for (let offset = 16_370; offset < 16_390; offset++) {
      const { tobacco } = findAnchors(`${'’'.repeat(offset)} SMOKES`);
      expect(tobacco).toEqual([offset + 5]);
    }
  });

  it.each(['Prostate', 'p r o s t a t e', 'pr ostatic', 'pro state', 'GLEASON', 'TURP'])(
    'finds the prostate in %j',
    (text) => expect(findAnchors(text).namesProstate).toBe(true),
  );

  it('passes over words that only share letters', () => {
    expect(findAnchors('Stable chronic back pain; therapy for a single prosthesis.')).toEqual({
      tobacco: [],
      namesProstate: false,
      namesGleason: false,
    });
  });
});

describe('a graded text with the headings of a visit', () => {
  const mayBeReport = (text) => mayGiveFindings({ text }, findAnchors(text));
  const visit =
    'Chief complaint: none. Social history: retired. Vital signs: normal. Gleason 3+4=7.';

  it('is turned away unread', () => expect(mayBeReport(visit)).toBe(false));

  it('is read if it holds a laboratory’s words too', () => {
    expect(mayBeReport(`${visit}\nGross description: six cores.`)).toBe(true);
  });
});
