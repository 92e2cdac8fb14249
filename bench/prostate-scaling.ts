import { printScaling } from './support/scaling.ts';

printScaling('DIAGNOSIS: Prostate, radical prostatectomy: Adenocarcinoma.\nLymph nodes ', {
  'ordinary reports': 'Gleason 4+3=7.\nMargins: negative\nVesicles: free\nNodes: 0/9\npT2 pN0\n',
  digits: '1',
  spaces: ' ',
  'line breaks': '\n',
  'anchor words': 'prostate gleason margin ',
  labels: 'Margins:\n',
  'tick boxes': '[x] clear [ ] involved ',
  'further excisions': 'Apical margin positive.\nFinal apical margin negative.\n',
  addenda: 'ADDENDUM: Corrected to Gleason 3+4, pT2.\n',
});
