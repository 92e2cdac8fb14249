/** Words from the titles of ICD-10's neoplasm codes that name a neoplasm and nothing else. */
const WHOLE_WORDS = ['cancer', 'neoplasm', 'tumou?r', 'malignan(?:t|cy)', 'myelodysplastic'];
const ENDINGS = [
  'carcinoma',
  'sarcoma',
  'blastoma',
  'lymphoma',
  'leuka?emia',
  'melanoma',
  'mesothelioma',
  'myeloma',
  'plasmacytoma',
];
const KEYWORD = new RegExp(
  String.raw`(?:\b(?:${WHOLE_WORDS.join('|')})|${ENDINGS.join('|')})s?\b`,
  'i',
);

/** The study's baseline: a text is a cancer death if it has any keyword. */
export function hasCancerKeyword(text: string): boolean {
  return KEYWORD.test(text);
}
