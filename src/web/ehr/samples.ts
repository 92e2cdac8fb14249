/** Invented texts to start from. */
export const SAMPLES = [
  {
    name: 'A clinic note',
    isCertificate: false,
    text: `Annual visit. Feels well.

Family history: Father smoked 3 packs a day and had emphysema.
Social history: Retired welder. Smoked 1.5 ppd for 28 years, quit in March 2019. His wife still smokes.

Plan: Ice pack for the knee. Return in a year.`,
  },
  {
    name: 'A pathology report',
    isCertificate: false,
    text: `CLINICAL HISTORY: Biopsy showed Gleason 3+3=6.

FINAL DIAGNOSIS
Prostate and seminal vesicles, radical prostatectomy:
- Acinar adenocarcinoma, Gleason score 4+3=7 (grade group 3).
- Extraprostatic extension is present at the left base.
- Seminal vesicles are free of tumor.
- Carcinoma extends to the inked margin at the left apex.
- Nine lymph nodes, negative for carcinoma (0/9).
Pathologic stage: pT3a pN0`,
  },
  {
    name: 'A death certificate',
    isCertificate: true,
    text: `I(a) Bronchopneumonia
I(b) Liver metastases
I(c) Adenocarcinoma of the sigmoid colon
II Type 2 diabetes`,
  },
] as const;
