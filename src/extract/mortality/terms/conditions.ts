/**
 * Other conditions, grouped by how the WHO selection rules weigh them against a neoplasm.
 * Each string is one concept, named by its first term.
 */
export const CONDITIONS = {
  /** Modes of dying, which give way to any real cause. */
  illDefined: [
    'cardiac arrest, cardiopulmonary arrest, cardiorespiratory arrest, cardio respiratory arrest, cardio pulmonary arrest, asystole, pulseless electrical activity',
    'respiratory failure, respiratory arrest, respiratory insufficiency, cardiorespiratory failure, cardiopulmonary failure, circulatory failure, hypoxia, hypoxic, hypoxemic, hypoxemia',
    'multiple organ failure, multiorgan failure, multi organ failure, multisystem organ failure, multi system organ failure, organ failure',
    'old age, senility, frailty, debility, natural causes, sudden death, failure to thrive, adult failure to thrive',
  ],
  /** Obvious consequences of a cancer, wherever on the certificate it stands. */
  wasting: [
    'cachexia, inanition, emaciation, wasting',
    'pathological fracture, pathologic fracture',
    'neutropenic sepsis, febrile neutropenia, neutropenic fever',
  ],
  /** Often follow from an advanced cancer, but have many other causes. */
  consequence: [
    'pneumonia, bronchopneumonia, aspiration pneumonia, lobar pneumonia, bacterial pneumonia, chest infection, hospital acquired pneumonia',
    'sepsis, septicemia, septic shock',
    'pulmonary embolism, pulmonary embolus, pulmonary emboli, pulmonary thromboembolism, pulmonary thromboemboli, deep vein thrombosis, deep venous thrombosis',
    'malnutrition, dehydration',
    'anemia, pancytopenia',
  ],
  /** May follow from a cancer when the certifier says so. */
  complication: [
    'hemorrhage, bleed, bleeding, hemoptysis, hematemesis',
    'obstruction, perforation, compression, stricture, fistula',
    'effusion, ascites, edema, herniation',
    'infection, abscess, peritonitis',
    'liver failure, hepatic failure, hepatic encephalopathy',
    'renal failure, kidney failure, kidney injury',
    'brain injury, anoxic injury, lung injury, liver injury',
    'seizure, epilepsy',
  ],
  treatment: [
    'chemotherapy, chemo, chemoradiation, chemoradiotherapy, immunotherapy, checkpoint inhibitor, cytotoxic, antineoplastic',
    'anthracycline, doxorubicin, bleomycin, cisplatin, fluorouracil, capecitabine, pembrolizumab, nivolumab, ipilimumab',
    'radiotherapy, radiation',
    'treatment, therapy, therapeutic',
    'surgery, resection, postoperative, post operative, transplant, transplantation',
  ],
  /** Causes of death in their own right. The first named on a line is selected. */
  disease: [
    'myocardial infarction, myocardial infarct, heart attack, mi, stemi, nstemi',
    'heart failure, cardiac failure, chf, ccf, cardiomyopathy, atrial fibrillation, aortic stenosis, heart disease',
    'stroke, cerebrovascular accident, cerebral infarction, cerebral infarct, cva, aneurysm, aortic dissection',
    'chronic obstructive pulmonary disease, chronic obstructive lung disease, chronic obstructive airways disease, copd, emphysema, asthma, pulmonary fibrosis, interstitial lung disease, pulmonary hypertension',
    'cirrhosis, liver disease, alcoholism, alcohol abuse, ethanol abuse',
    'chronic kidney disease, end stage renal disease, ckd, esrd',
    'diabetes, diabetic',
    'hypertension, htn',
    'dementia',
    'fracture, fractured',
  ],
  /** Never accepted as due to a neoplasm. */
  independent: [
    'coronary artery disease, coronary heart disease, coronary disease, ischemic heart disease, cad, ihd, ascvd, atherosclerosis, atherosclerotic, arteriosclerosis, arteriosclerotic, coronary atheroma',
    'hypertensive heart disease, hypertensive cardiovascular disease, cardiovascular disease, rheumatic heart disease',
    'alzheimer disease, alzheimer, lewy body, parkinson, huntington, motor neurone disease, motor neuron disease, amyotrophic lateral sclerosis, multiple sclerosis',
    'covid, coronavirus, sars cov, influenza',
  ],
  /** Accidents and violence, which no disease is accepted as causing. */
  external: [
    'gunshot, shotgun, stab wound, incised wound, hanging, strangulation, suicide, homicide, self inflicted, assault',
    'blunt force, blunt trauma, blunt impact, head injury, traumatic brain injury, multiple injuries, collision, motor vehicle, road traffic, fall',
    'drowning, electrocution, thermal burn, thermal injuries, smoke inhalation, carbon monoxide',
  ],
  /** An external cause, unless the drug was the cancer's treatment. */
  poisoning: ['poisoning, overdose, intoxication, toxicity, toxic effect'],
  hiv: [
    'hiv, aids, human immunodeficiency virus, acquired immunodeficiency syndrome, acquired immune deficiency syndrome',
  ],
} as const;

export type ConditionRole = keyof typeof CONDITIONS;

/** The conditions that can be selected in place of a neoplasm. */
export const RIVAL_ROLES: readonly ConditionRole[] = [
  'disease',
  'independent',
  'external',
  'poisoning',
];
