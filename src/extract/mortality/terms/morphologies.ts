import type { Morphology } from '../term.ts';

/**
 * `code` is the malignant code of the site to assume when none is named; the behaviour then turns
 * it into a D code. With the tissue `fixed` it is the final code, whatever the site.
 */
export type MorphologyRow = Omit<Morphology, 'id' | 'name' | 'kind'> & { readonly terms: string };

type Behaviour = Morphology['behaviour'];
type Tissue = Morphology['tissue'];

function rows(
  behaviour: Behaviour,
  tissue: Tissue,
  table: readonly (readonly [code: string, terms: string])[],
): MorphologyRow[] {
  return table.map(([code, terms]) => ({ behaviour, tissue, code, terms }));
}

/** Words that say there is a growth, but not of what kind. */
const GENERAL: MorphologyRow[] = [
  ...rows('malignant', 'any', [['C80.9', 'cancer, cancerous, malignancy, malignancies, ca, canc']]),
  ...rows('unknown', 'any', [['C80.9', 'neoplasm, tumor, neoplasia, neoplastic']]),
  ...rows('unproven', 'any', [['C80.9', 'mass, masses, lesion, growth, nodule']]),
  ...rows('secondary', 'any', [
    [
      'C80.9',
      'metastasis, metastases, mets, metastasize, secondaries, metastatic disease, metastatic spread, metastatic deposit, secondary deposit, metastatic process, metastatic liver disease, metastatic bone disease, metastatic lung disease, metastatic brain disease, leptomeningeal disease',
    ],
    [
      'C80.9',
      'carcinomatosis, carcinomatous, carcinosis, sarcomatosis, lymphangitis carcinomatosa, lymphangitic spread, pseudomyxoma peritonei',
    ],
    [
      'C80.9',
      'malignant effusion, malignant pleural effusion, malignant pericardial effusion, malignant ascites',
    ],
    [
      'C80.9',
      'malignant obstruction, malignant bowel obstruction, malignant small bowel obstruction, malignant large bowel obstruction, malignant biliary obstruction, malignant biliary stricture, malignant gastric outlet obstruction, malignant airway obstruction, malignant ureteric obstruction',
    ],
    [
      'C80.9',
      'malignant cord compression, malignant spinal cord compression, metastatic spinal cord compression, metastatic cord compression',
    ],
    ['C80.9', 'malignant cachexia, malignant hypercalcemia, paraneoplastic, tumor lysis'],
  ]),
].map((row) => ({ ...row, general: true }));

const MALIGNANT: MorphologyRow[] = [
  ...rows('malignant', 'any', [
    ['C80.9', 'carcinoma, carc, epithelioma, malignant disease'],
    ['C80.9', 'adenocarcinoma, adeno carcinoma, adenoca, adeno ca, adenocarc'],
    ['C80.9', 'squamous cell carcinoma, scc, scca, sqcc'],
    [
      'C80.9',
      'neuroendocrine tumor, neuroendocrine neoplasm, neuro endocrine tumor, net, carcinoid',
    ],
    ['C80.9', 'germ cell tumor, yolk sac tumor, germinoma, blastoma'],
    ['C80.0', 'cancer of unknown primary, cup'],
    ['C76.0', 'head and neck squamous cell carcinoma, hnscc'],
    ['C11.9', 'nasopharyngeal carcinoma, npc'],
    ['C15.9', 'esophageal squamous cell carcinoma, escc'],
    ['C16.9', 'linitis plastica'],
    ['C19', 'colorectal cancer, crc, mcrc'],
    ['C25.9', 'pancreatic ductal adenocarcinoma, pdac'],
    ['C34.9', 'non small cell lung cancer, nsclc, nsclca, nscc, mnsclc'],
    ['C34.9', 'small cell lung cancer, sclc'],
    ['C34.1', 'pancoast tumor, pancoast'],
    ['C37', 'thymic carcinoma'],
    ['C48.2', 'primary peritoneal carcinoma, primary peritoneal carcinomatosis'],
    ['C50.9', 'triple negative breast cancer, tnbc'],
    ['C55', 'carcinosarcoma, mixed mullerian tumor, mmmt'],
    ['C56', 'dysgerminoma, hgsoc'],
    ['C58', 'choriocarcinoma'],
    ['C62.9', 'seminoma, nonseminoma, nonseminomatous germ cell tumor, nsgct'],
    ['C68.9', 'transitional cell carcinoma, tcc'],
    ['C74.9', 'neuroblastoma, ganglioneuroblastoma'],
  ]),
  ...rows('malignant', 'fixed', [
    ['C22.0', 'hepatocellular carcinoma, hepatoma, hepatocarcinoma, hcc'],
    ['C22.2', 'hepatoblastoma'],
    ['C30.0', 'olfactory neuroblastoma, esthesioneuroblastoma'],
    ['C61', 'castration resistant prostate cancer, crpc, mcrpc'],
    ['C64', 'renal cell carcinoma, rcc, ccrcc, mrcc, hypernephroma, grawitz tumor'],
    ['C64', 'nephroblastoma, wilms tumor, wilms'],
    ['C69.2', 'retinoblastoma'],
    ['C75.3', 'pineoblastoma'],
  ]),
  ...rows('malignant', 'bileDuct', [
    [
      'C22.1',
      'cholangiocarcinoma, cholangioca, cholangio carcinoma, cholangio ca, cholangiocellular carcinoma, klatskin',
    ],
  ]),
  ...rows('malignant', 'skin', [
    ['C44.9', 'basal cell carcinoma, bcc, rodent ulcer'],
    ['C44.9', 'dermatofibrosarcoma, porocarcinoma, marjolin ulcer, non melanoma skin cancer'],
  ]),
  ...rows('malignant', 'melanocyte', [['C43.9', 'melanoma, melanomatosis, melanocarcinoma']]),
  ...rows('malignant', 'mesothelium', [['C45.9', 'mesothelioma']]),
  ...rows('malignant', 'kaposi', [['C46.9', 'kaposi sarcoma, kaposi']]),
  ...rows('malignant', 'nerve', [
    ['C47.9', 'malignant peripheral nerve sheath tumor, mpnst, neurofibrosarcoma'],
  ]),
  ...rows('malignant', 'softTissue', [
    [
      'C49.9',
      'sarcoma, fibrosarcoma, myxofibrosarcoma, malignant fibrous histiocytoma, desmoplastic small round cell tumor, rhabdoid tumor',
    ],
    ['C49.9', 'leiomyosarcoma'],
    ['C49.9', 'liposarcoma'],
    ['C49.9', 'rhabdomyosarcoma'],
    ['C49.9', 'angiosarcoma, hemangiosarcoma, epithelioid hemangioendothelioma'],
    [
      'C26.9',
      'gastrointestinal stromal tumor, gastro intestinal stromal tumor, gi stromal tumor, gist',
    ],
  ]),
  ...rows('malignant', 'bone', [
    ['C41.9', 'osteosarcoma, osteogenic sarcoma'],
    ['C41.9', 'chondrosarcoma'],
    ['C41.9', 'ewing sarcoma, ewing, ewing tumor'],
    ['C41.9', 'chordoma'],
  ]),
  ...rows('malignant', 'glia', [
    ['C71.9', 'glioblastoma, glio blastoma, gbm, gliosarcoma'],
    [
      'C71.9',
      'glioma, glial tumor, glial neoplasm, gliomatosis, oligodendroglioma, ependymoma, atypical teratoid rhabdoid tumor, atrt, primitive neuroectodermal tumor',
    ],
    ['C71.9', 'astrocytoma, oligoastrocytoma, xanthoastrocytoma'],
    ['C71.6', 'medulloblastoma'],
    ['C71.7', 'diffuse intrinsic pontine glioma, dipg'],
  ]),
];

const NOT_MALIGNANT: MorphologyRow[] = [
  ...rows('benign', 'any', [
    ['C80.9', 'adenoma, macroadenoma, microadenoma, cystadenoma, papilloma, oncocytoma'],
    ['C37', 'thymoma'],
    ['C38.0', 'myxoma, fibroelastoma, rhabdomyoma'],
    ['C49.9', 'fibroma'],
    ['C41.9', 'chondroma, osteoma, osteochondroma'],
    ['C55', 'leiomyoma, myoma, fibroid, uterine fibroid'],
    ['C25.4', 'insulinoma'],
    ['C64', 'angiomyolipoma, renal aml, ruptured aml'],
    ['C74.1', 'pheochromocytoma'],
    ['C75.1', 'prolactinoma'],
  ]),
  ...rows('benign', 'fixed', [
    ['D17.9', 'lipoma'],
    ['D18.0', 'hemangioma, cavernoma, angioma'],
    ['D18.1', 'lymphangioma, cystic hygroma'],
  ]),
  ...rows('benign', 'meninges', [['C70.9', 'meningioma, meningiomatosis']]),
  ...rows('benign', 'nerve', [
    ['C47.9', 'schwannoma, neurilemmoma, neuroma, neurinoma, neurofibroma'],
  ]),
  ...rows('uncertain', 'any', [
    ['C80.9', 'teratoma'],
    ['C25.9', 'intraductal papillary mucinous neoplasm, ipmn, gastrinoma, glucagonoma, vipoma'],
    ['C56', 'granulosa cell tumor'],
    ['C75.5', 'paraganglioma'],
    ['C50.9', 'phyllodes tumor'],
  ]),
  ...rows('uncertain', 'fixed', [
    ['D44.4', 'craniopharyngioma'],
    ['D44.5', 'pineocytoma, pinealoma'],
  ]),
  ...rows('uncertain', 'softTissue', [
    [
      'C49.9',
      'desmoid tumor, aggressive fibromatosis, solitary fibrous tumor, hemangiopericytoma, hemangioendothelioma',
    ],
  ]),
  ...rows('uncertain', 'glia', [
    [
      'C71.9',
      'neurocytoma, ganglioglioma, subependymoma, hemangioblastoma, dysembryoplastic neuroepithelial tumor',
    ],
  ]),
  ...rows('inSitu', 'fixed', [
    ['D05.1', 'ductal carcinoma in situ, dcis'],
    ['D05.0', 'lobular carcinoma in situ, lcis'],
    ['D04.9', 'bowen disease'],
  ]),
];

/** The common lymphomas and leukaemias are put together from their words: see subtypes.ts. */
const BLOOD: MorphologyRow[] = [
  ...rows('malignant', 'fixed', [
    ['C85.9', 'lymphoma, nhl, lymphosarcoma, lymphomatosis, pcnsl'],
    ['C95.9', 'leukemia, leukemic, lukemia'],
    ['C81.9', 'hodgkin disease'],
    ['C83.0', 'small lymphocytic lymphoma, sll'],
    ['C83.3', 'diffuse large b cell lymphoma, dlbcl, dlbl'],
    ['C84.0', 'mycosis fungoides'],
    ['C84.1', 'sezary disease, sezary'],
    ['C84.4', 'peripheral t cell lymphoma, ptcl'],
    ['C84.8', 'cutaneous t cell lymphoma, ctcl'],
    ['C86.4', 'blastic plasmacytoid dendritic cell neoplasm, bpdcn'],
    ['C88.0', 'waldenstrom macroglobulinemia, waldenstrom, macroglobulinemia'],
    ['C88.2', 'heavy chain disease'],
    ['C88.4', 'malt lymphoma, maltoma'],
    ['C90.0', 'multiple myeloma, myeloma, myelomatosis, kahler disease, plasma cell neoplasm, mm'],
    ['C90.2', 'extramedullary plasmacytoma'],
    ['C90.3', 'plasmacytoma'],
    ['C91.0', 'acute lymphoblastic leukemia, all, b all, t all, b cell all, t cell all'],
    ['C91.1', 'chronic lymphocytic leukemia, cll, richter syndrome, richter transformation'],
    ['C91.5', 'adult t cell leukemia, adult t cell lymphoma, atll'],
    ['C92.0', 'acute myeloid leukemia, aml'],
    ['C92.1', 'chronic myeloid leukemia, cml'],
    ['C92.3', 'myeloid sarcoma, granulocytic sarcoma, chloroma'],
    ['C92.4', 'acute promyelocytic leukemia, apml, apl'],
    ['C93.1', 'chronic myelomonocytic leukemia, cmml'],
    ['C93.3', 'juvenile myelomonocytic leukemia, jmml'],
    ['C94.0', 'erythroleukemia'],
    ['C94.4', 'acute panmyelosis, acute myelofibrosis'],
    [
      'C94.6',
      'myelodysplastic/myeloproliferative, myelodysplastic myeloproliferative, myelodysplastic and myeloproliferative, mds/mpn',
    ],
    ['C96.2', 'aggressive systemic mastocytosis, malignant mastocytosis, mast cell sarcoma'],
    ['C96.9', 'lymphatic cancer, lymphoid malignancy, myeloid malignancy'],
    ['C96.6', 'langerhans cell histiocytosis'],
    ['C96.8', 'histiocytic sarcoma, malignant histiocytosis'],
  ]),
  ...rows('uncertain', 'fixed', [
    ['D45', 'polycythemia vera, polycythemia rubra vera, primary polycythemia'],
    [
      'D46.9',
      'myelodysplastic syndrome, myelodysplastic, myelo dysplastic, myelodysplasia, mds, dysmyelopoietic, preleukemia',
    ],
    [
      'D46.1',
      'refractory anemia with ring sideroblasts, refractory anemia with ringed sideroblasts',
    ],
    [
      'D46.2',
      'refractory anemia with excess blasts, raeb, myelodysplastic syndrome with excess blasts, mds with excess blasts, mds eb',
    ],
    [
      'D46.5',
      'refractory cytopenia with multilineage dysplasia, myelodysplastic syndrome with multilineage dysplasia',
    ],
    ['D47.0', 'systemic mastocytosis, mastocytoma'],
    ['D47.1', 'myeloproliferative disease, myeloproliferative, myelo proliferative, mpn'],
    ['D47.2', 'monoclonal gammopathy, mgus'],
    ['D47.3', 'essential thrombocythemia, essential thrombocytosis, thrombocythemia'],
    ['D47.4', 'myelofibrosis, osteomyelofibrosis, myelosclerosis, myeloid metaplasia'],
    ['D47.5', 'chronic eosinophilic leukemia, hypereosinophilic syndrome'],
    [
      'D47.7',
      'post transplant lymphoproliferative disorder, ptld, castleman disease, plasma cell dyscrasia',
    ],
    ['D47.9', 'lymphoproliferative disease, lymphoproliferative'],
  ]),
];

export const MORPHOLOGIES: readonly MorphologyRow[] = [
  ...GENERAL,
  ...MALIGNANT,
  ...BLOOD,
  ...NOT_MALIGNANT,
];

/** Also everyday words or other abbreviations ("all", "net", "Ca channel"), so they need a phrase to themselves. */
export const AMBIGUOUS_TERMS = 'ca, all, mm, net, cup, mets, apl, npc, gist, fibroid';
