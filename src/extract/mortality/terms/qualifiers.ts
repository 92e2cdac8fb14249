const SOURCES = [
  'primary',
  'primary site',
  'primary source',
  'origin',
  'site of origin',
  'site',
  'source',
];
const UNKNOWN = [
  'unknown',
  'undetermined',
  'unidentified',
  'unclear',
  'uncertain',
  'indeterminate',
  'occult',
];
const NOT_FOUND = ['not known', 'not found', 'not identified', 'not determined', 'not established'];
const UNKNOWN_PRIMARY = SOURCES.flatMap((source) => [
  ...UNKNOWN.map((unknown) => `${unknown} ${source}`),
  ...[...UNKNOWN, ...NOT_FOUND].map((unknown) => `${source} ${unknown}`),
]);

/** What a certifier says about a neoplasm. */
export const QUALIFIERS = {
  malignant: 'malignant, malig',
  invasive: 'invasive, infiltrating',
  benign: 'benign, non malignant, nonmalignant, non cancerous, noncancerous',
  uncertain:
    'uncertain behavior, unknown behavior, borderline, low malignant potential, uncertain malignant potential',
  inSitu: 'in situ',
  metastatic:
    'metastatic, metastic, metastasized, metastasised, metastasizing, metastasising, metast, oligometastatic',
  /** Said of infections and pressure sores too. */
  disseminated:
    'disseminated, stage iv, stage iva, stage ivb, stage ivc, stage 4, stage 4a, stage 4b, stage 4c, stage four',
  staged: [
    'stage iii, stage iiia, stage iiib, stage iiic, stage 3, stage 3a, stage 3b, stage 3c, stage three',
    'stage ii, stage iia, stage iib, stage iic, stage 2, stage 2a, stage 2b, stage 2c, stage two',
    'stage i, stage ia, stage ib, stage 1, stage 1a, stage 1b, stage one',
  ].join(', '),
  advanced:
    'advanced, terminal, end stage, widespread, extensive, progressive, progression, relapsed, relapse, recurrent, recurrence, refractory, inoperable, unresectable',
  secondary: 'secondary',
  primary: 'primary',
  origin: 'origin, arising, originating',
  unknownPrimary: [
    ...UNKNOWN_PRIMARY,
    'no primary, no known primary, without primary, without known primary',
  ].join(', '),
  historical:
    'history, hx, h/o, pmh, prior, previous, remote, past, old, remission, cured, survivor',
  removed: 'excised, resected, removed, treated',
  probable:
    'probable, probably, likely, presumed, presumably, presumptive, suspected, suspicious, apparent, consistent with, favor',
  possible:
    'possible, possibly, query, questionable, rule out, r/o, cannot be excluded, not excluded, not ruled out, ?',
  denied:
    'no, not, no evidence, no sign, no known, no history, negative for, free from, family history, fhx, fear',
  excluded: 'ruled out, excluded',
} as const;

export type QualifierName = keyof typeof QUALIFIERS;

/** What parts one phrase from the next. */
export const JOINTS = {
  and: 'and, or, versus, vs, &, +, /',
  aside: '(, ), :, -',
  stop: ';, .',
  with: 'with, w/, status post, s/p, after, complicating, complicated by, associated with, related to, by, background, despite',
  without: 'without, w/o',
  spread: 'to, into, invading, invasion, extending, extension, spread',
  involving: 'involving, involvement, affecting',
} as const;

export type JointName = keyof typeof JOINTS | 'comma';

/** Words that add nothing, so that "carcinoma, left lung, 2 years" is still read as one neoplasm. */
export const FILLERS = [
  'left, right, lt, rt, l, r, bilateral, both, sided, upper, lower, distal, proximal, multiple, in, on, a, an, at, most',
  'minute, hour, day, week, month, year, yr, yrs, wk, wks, mo, mos, mth, several, few, many, about, approx, approximately',
  'stage, grade, high, low, i, ii, iii, iv, type, subtype, cell, gland, organ, site, region, area, tract, junction, lobe, wall',
  'widely, diffuse, diffusely, locally, poorly, moderately, well, differentiated, undifferentiated, multiforme, classical',
  'occult, not treated, unspecified, nos, not otherwise specified, not specified, non metastatic, nonmetastatic, year old, complication, known, evidence, sign, prior to',
].join(', ');

/** Phrases that hold a neoplasm's or a site's word and mean something else. */
export const LOOKALIKES = [
  'tumor necrosis factor, tumor marker, cancer screening, cancer center, cancer centre, cancer antigen, cancer phobia, cancer free, tumor free',
  'pseudo tumor, brown tumor, phantom tumor, pott puffy tumor, pre cancerous, pre malignant, pseudolymphoma, pseudosarcoma',
  'body mass, mass effect, muscle mass, traumatic neuroma, morton neuroma, spider angioma, ca channel, ca mrsa, ca 19, ca 125',
  'fibroid lung, fibroid heart, fibroid phthisis, kaposi varicelliform, metastatic calcification',
  'multiple endocrine neoplasia, intraepithelial neoplasia, non neoplastic, muscle invasive, non invasive, non muscle invasive',
].join(', ');

/** Real words that lie a slip away from a term, and must not be corrected into it. */
export const NEAR_WORDS = [
  'hematoma, hygroma, seroma, glaucoma, atheroma, granuloma, melena, melanosis, lymphedema, leukopenia, leukemoid',
  'cancel, cancrum, sarcoid, adenoid, angina, carotid, fibrosis, metabolic, metastable',
  'cancellous, cankerous, chancrous, cavernous, cavernosa, cavernosal, calcinosis, calcicosis, lymphocytosis, lymphomatoid',
  'myelocytosis, melanocytosis, myofibrosis, myosclerosis, fibroelastoses, fibroelastosis, fibrinoid, fibrosa, insulinemia',
  'epithelium, epithelial, epithelia, mesothelium, mesothelial, meningism, neurofibromin, sarcomatoid, preneoplastic, semicoma',
  'tutor, gastronomy, gastrostomy, hypotension, ingestion, injection, infectious, prosthetic, rejection, firearm, ileus',
  'serious, previously, structure, spiral, evacuation, excessive, retention, reduction, alcoholic, hemorrhagic, traditional',
].join(', ');
