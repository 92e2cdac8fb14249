import { describe, expect, it } from '@jest/globals';
import { sentenceFrom, sentenceStart } from '../../src/text/sentences.ts';

describe('sentences', () => {
  it.each([
    ['Seen today.', ' Smokes daily'],
    ['Seen today.', 'Smokes daily'],
    ['Any cough?', ' Smokes daily'],
    ['Cough\n', 'Smokes daily'],
    ['Cough\r', 'Smokes daily'],
    ['Cough •', ' Smokes daily'],
    ['Cough,', 'Tobacco use: daily'],
    ['Cough,', 'do you smoke'],
    ['yes ', '[doctor] do you smoke'],
    ['yes\t', 'Clinician: any tobacco'],
    ['yes\u00a0', 'How many packs'],
    ['yes ', 'Are you a smoker'],
    ['yes ', 'When did you stop'],
  ])('break between %j and %j, from either side', (first, second) => {
    const text = first + second;
    expect(sentenceFrom(text, 0)).toEqual({ start: 0, end: first.length });
    expect(sentenceStart(text, text.length - 1)).toBe(first.length);
  });

  it.each(['Dr. Roe smokes 1.5 ppd', 'Cough, Asthma and COPD', 'Smokes Davidoff cigars'])(
    'do not break in %j',
    (text) => {
      expect(sentenceFrom(text, 0)).toEqual({ start: 0, end: text.length });
      expect(sentenceStart(text, text.length - 1)).toBe(0);
    },
  );
});
