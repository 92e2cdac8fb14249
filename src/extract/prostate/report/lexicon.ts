// The words that matter in a prostate report, by their kinds. A slash separates phrases;
// text/spellings.ts says how they match. The longest phrase wins, so "uninvolved" hides "involved".

/** What a statement is about. */
const topic = {
  margin: `resection edge/surgical edge/specimen edge/resection line/line of resection/
    lines of resection/line of excision/lines of excision/excision line/
    resection surface/surgical limit/resection limit/psm/margi*/*margin*/margins/surgical border/
    resection border/resection plane/plane of resection/cut end/cut edge/cauterized edge/
    cauterised edge/diathermied edge/edge of the specimen/specimen surface/surface of the specimen/
    *argins`,
  ink: 'ink/inked/inked surface/inked edge/painted surface',
  extension: `extraprost/extracapsul/transcapsul/epe/ece/capsular penetration/capsule penetration/
    capsular perforation/capsular breach/through the capsule/through the prostatic capsule/
    through capsule/beyond the capsule/beyond the prostat/beyond the gland/beyond the confines/
    outside the prostat/outside of the prostat/outside the capsule/outside the gland/
    penetrate the capsule/penetrates the capsule/penetration of the capsule/breaches the capsule/
    breach the capsule/extraglandular/extraprostatic/extracapsular/perforates the capsule/
    perforation of the capsule/penetrating the capsule/penetrated the capsule/
    capsular transgression/transgresses the capsule/beyond prostat/outside prostat/beyond capsule/
    outside of the gland/outside of the capsule`,
  fat: `periprostatic/perivesicular/periseminal vesicle/pericapsular fat/pericapsular adipose/
    pericapsular soft tissue/into adipose/into the adipose/into fat/into the fat`,
  confined: `confined/limited to the prostate/limited to the gland/contained within the prostate/
    contained within the capsule/contained within the gland/limited to prostate/
    limited to both lobes/limited to one lobe/limited to the left lobe/limited to the right lobe`,
  vesicle:
    'seminal ves/vesicle/vesicula semin/vesiculae semin/seminal gland/svi/sv/svs/*seminal vesicle',
  bladderNeck: 'bladder neck/bladder base/vesical neck/base of the bladder/base of bladder',
  neighbour: `bladder wall/wall of the bladder/rectal wall/wall of the rectum/levator/pelvic wall/
    pelvic side wall/external sphincter/the rectum`,
  node: 'node/nodes/nodal/ln/lns/lymphadenectomy/plnd/lymph node/lymph nodes/*ymph node*',
  gleason: `gleason/gleeson/gieason/glcason/gleasan/gleson/gs/eason`,
  gradeGroup: 'grade group/grading group/prognostic group/isup/gg/ggg/who group',
  primary: `primary/dominant pattern/primal/predominant/major pattern/first pattern/
    most common pattern/most prevalent/1st pattern`,
  secondary: `secondary/lesser component/lesser pattern/second pattern/worst remaining/highest remaining/secondal/next most common/
    second most common/second most prevalent/2nd pattern`,
  tertiary: 'tertiary/third gleason/third pattern/minor',
  stage: `stage*/staging/*tnm*/ajcc/uicc/classification/category/primary tumo/
    distant metasta`,
  otherTopic: `perineur/lymphovasc/lymph vasc/angiolymph/vascular/lymphatic/venous/vessel*/lvi/pni/
    intraepithelial neoplasia/intraepithelial/pin/hgpin/intraductal/treatment effect/extranodal/
    additional findings/other findings/hyperplasia/prostatitis/capsular invasion/immunohisto`,
};

/** What is said of it. */
const verdict = {
  negation: `no/not/nor/none/non/neither/nil/never/absence/absent/undetected/*not identified/
    *not seen/*not present/*no evidence/no definit/no unequivocal/fails to/doesn t/isn t/does not*/
    do not*/n o/n ot/nol/uot`,
  clear: `negative/neg/*free*/*free of*/clear/cleared/uninvolved/*not involved/non involved/unremarkable/
    spared/spares/sparing/no tumo*/no carcinoma/no malignan/no metasta/uncompromised/unaffected/
    tumor free/tumour free/clean/iree of/no significant patholog/no patholog/no histopatholog/
    no abnormalit/no diagnostic abnormalit/no significant abnormalit/exempt/devoid`,
  benign: `*benign*/non neoplastic/normal/reactive/histiocytosis/fatty replace/fatty infiltrat/
    replaced by fat`,
  involved: `positive/pos/involve/involving/invad*/infiltrate/infiltrating/compromised/extend*/
    reach*/touch*/transect/abut*/affected/penetrate/penetrating/replace/replacing/in contact/
    contacts/grows into/contact with/not clear/not free/not negative/invades/invading/
    invaded/extends/extending`,
  present: `present/identified/seen/noted/yes/found/evident/detected/presence/established/focal*/
    extensive/multifocal/unifocal/non focal/nonfocal/widespread/contain/harbo*/show/shows/reveals/
    demonstrates/non limited`,
  near: `*within*/*mm from/*cm from/close*/closely/near*/less than/approach/distance/distant from/distant/short of/
    away from/clearance/adjacent/around/surrounding/up to but/almost/closely abut/separated from/
    separates/</mm away/cm away/beneath/just below/just under`,
  doubt: `cannot be/can not be/cannot exclude/cannot rule/could not be/not be excluded/
    not excluded/not be ruled out/not assessable/not evaluable/unassessable/indeterminate/
    equivocal/suspicious/uncertain/possible/possibly/unable to/preclud*/inconclusive/difficult to/
    impossible/questionable/not possible/undetermined/not determinable/not be assessed/
    not be determined/nor excluded/nor ruled out/uninterpretable/unevaluable/obscure`,
  unstated: `not applicable/not specified/not described/not determined/not reported/not stated/
    not assigned/not given/not assessed/not evaluated/pending/to follow/deferred/n a`,
  unsampled: `not submitted/none submitted/not received/none received/not taken/not sampled/
    none sampled/not removed/none removed/not performed/not included/not sent/none sent/
    not examined`,
};

const noun = {
  invasion:
    'invasion/invason/involvement/involvment/infiltration/ingrowth/extension/spread/positivity',
  tumour: `*tumor*/*tumour*/carcinoma/cancer*/neoplas/malignan/lesion/disease/adenocarcinoma/
    adeno ca/carcino`,
  metastasis: 'metasta/micrometasta/deposit/mets',
};

/** Words and marks at which a statement falls into clauses. */
const joiner = {
  comma: ',',
  open: '(',
  close: ')',
  and: 'and/or/&/as well as/including',
  with: 'with/showing',
  without: 'without/w o/in the absence of',
  /** With its space, "where as" must start a word, so it is not found in "elsewhere as". */
  but: ';/but/however/although/though/where as/while/whilst/where/otherwise',
  except: 'except/with the exception/apart from/other than/aside from/save for/excepting',
  colon: ':/|/\t/?',
};

const headings = {
  history: `history/clinical history/clinical info/clinical detail/clinical note/
    clinical data/clinical diagnosis/clinical summary/clinical impression/clinical indication/
    indication/operative diagnosis/op diagnosis/op dx/referring diagnosis/outside diagnosis/
    submitted diagnosis/submitting diagnosis/contributor diagnosis/previous diagnosis/clinical/
    prior pathology/previous pathology/previous histology/reason for request/hx/patient history/
    medical history/anamnesis`,
  diagnosis: `diagnos/final diagnosis/pathologic diagnosis/pathological diagnosis/
    microscopic diagnosis/histologic diagnosis`,
  summary: 'conclusion/summary/interpretation/impression/opinion/result*',
  /** Too vague to head anything but the results that follow a gross description. */
  afterGross: `findings/histological findings/histologic findings/histology/assessment/evaluation/
    critical evaluation`,
  synopsis: `synoptic/synoptic report/synopsis/checklist/case summary/structured report/
    synoptic summary`,
  specimen: 'specimen/procedure/operation/material received',
  gross: 'gross/gross description/macroscop/macro/block key/section code/summary of sections',
  microscopy: 'microscop/microscopic description/micro',
  comment: 'comment/note/notes/remark*/discussion',
  frozen: `intraoperative/intraoperative consult/intraoperative diagnosis/frozen section/
    frozen section diagnosis/frozen/fs dx/fs`,
  revision: `addend*/amended/amendment/amended diagnosis/corrected/corrected diagnosis/
    correction/revised/revised diagnosis/supplement/follow up report/second opinion`,
  original: `original report/original diagnosis/original final diagnosis/original text/
    previous report/initial report/superseded/original/previously reported`,
  legend: 'reference/legend/definitions/explanatory note',
};

const place = {
  prostate: 'prostate/prostatic/acinar',
  otherOrgan: `bladder/urothelial/transitional cell/rectal/colon/colonic/colorectal/sigmoid/
    kidney/renal/ureter*/lung/breast/testis/penis/liver/bone/skin/prostatic urethra/nephrectomy/
    colectomy/cystectomy/turbt/lumpectomy/mastectomy/lobectomy/orchiectomy/orchidectomy/rectum`,
  apex: 'apex/apical/apices/distal/urethra/inferior',
  base: 'base/basal/bases/proximal',
  surface: `anterior/posterior/lateral/posterolateral/anterolateral/circumferential/peripheral/
    radial/capsular/neurovascular/pedicle/mid/soft tissue`,
  vas: 'vas/vasa/deferen',
  side: 'left/right/bilateral/both',
};

const operation = {
  prostatectomy: `prostatecto/prostatovesiculectom/radical prostate/rarp/ralp/rrp/ralrp/lrp/
    radical prostatectom/salvage prostatectom`,
  cystoprostatectomy: 'cystoprostatectom/cysto prostatectom/prostatocystectom/exenteration',
  turp: 'turp/holep/thulep/adenomectomy/suprapubic prostatectomy/aquablation',
  resection: 'transurethral/tur/enucleat/chips/chippings/curettings/morcellat',
  biopsy: 'biops*/bx/core/cores/needle',
};

/** Words that qualify a value. */
const qualifier = {
  at: 'at/on/in/along/a t/i n',
  /** "Close approach of tumour to the margin" does not put it at the margin. */
  towards: 'to/into',
  from: 'from',
  all: 'all/any/every/entirely',
  rest: 'other/others/remaining/remainder/rest/elsewhere/overlying',
  final: `final/finally/additional/further/re excis/re resect/new/true/definitive/second/
    permanent/ultimate`,
  overall: 'overall/composite/global/aggregate/case level/whole gland/in summary',
  dominant: 'dominant/index/largest/main',
  lesser: `secondary nodule/secondary tumo/secondary foc/secondary lesion/second nodule/
    second tumo/second foc/second lesion/non dominant/smaller/other tumo/other foc/other nodule/
    separate foc/separate nodule/additional nodule/additional foc/additional tumo/minor nodule/
    minor foc/satellite/contralateral/separate`,
  detail: `length/extent of/nature of/focality/location/site/sites/in area of/in an area of/size/
    diameter/dimension/percent/laterality`,
  count: 'number/total/examined/count/retrieved/sampled/harvested',
  simple: 'simple/subtotal',
  excision: 'excision/excised',
};

const hints = {
  plus: '+/plus',
  tCode: 'pt*/p t*/ypt*/rpt*/mpt*/*pt2*/*pt3*/*pt4*/t 0*/t 2*/t 3*/t 4*/tx',
  nCode: 'pn*/p n0*/p n1*/p nx*/ypn*/n0*/n1*/nx*',
  mCode: 'pm*/ypm*/m0/m1*/mx',
  rCode: 'r0/r1/r2/ro/rl/rx',
  therapy: 'therapy/treatment/radiation/androgen deprivation/adt/neoadjuvant',
  prior: `prior/previous/earlier/originally/initially/formerly/known/outside/referring/
    preoperative/pre op/pretreatment/status post/was given/was reported/erroneous/incorrect/
    in error/rather than/instead of/clinically/replaces/supersedes/diagnosed/s p/biopsy showed/
    biopsies showed/biopsy had shown/biopsy revealed/mistyped/mistakenly/misreported/
    elsewhere as/read elsewhere/graded elsewhere/reported elsewhere`,
  imaging: 'mri/mpmri/imaging/radiolog',
  general: `are associated with/is associated with/defined as/considered positive/by definition`,
  prognosis: 'survival/recurrence free/relapse free/progression free',
  planned: `considering/planned/scheduled/candidate/recommend/nomogram/predict/if/in men/
    in patients/risk of`,
  now: `now/current/should read/should be/should have/corrected to/amended to/revised to/changed/
    upgraded/downgraded/upstaged/downstaged/reclassified/regraded/updated/this specimen/correct`,
  grossWord: `grossly/macroscopically/cassette/formalin/sectioned/shaved/amputated/bisected/
    submitted in/submitted as/submitted entirely/entirely submitted/is inked/are inked/weighing/
    cut surface/sectioning`,
  artefact: `artefactual/artifactual/artificial/false margin/tissue defect/iatrogenic defect/
    not represent`,
  complete: 'completely excised/completely resected/excision is complete/excision appears complete',
  incomplete:
    'incompletely excised/incompletely resected/excision is incomplete/incomplete excision',
  unchanged: `diagnosis is unchanged/diagnosis remains unchanged/diagnosis unchanged/
    no change in diagnosis/no change in the diagnosis/no change to the diagnosis/diagnosis stands`,
  page: 'page/printed/continued',
  reportWord: `pathology report/surgical pathology/anatomical pathology/anatomic pathology/
    histologic type/histological type/histologic grade/tumour type/tumor type/accession`,
  noteTitle: `progress note/clinic note/clinic letter/clinic visit/office visit/follow up visit/
    post op visit/postoperative visit/discharge summary/operative report/operative note/
    procedure note/consult note/consultation note/tumor board/tumour board/telephone encounter/
    history and physical/treatment summary/survivorship/referral letter/mdt meeting/mdt outcome`,
  noteWord: `hpi/present illness/chief complaint/review of systems/physical exam/vital signs/
    vitals/medications/allergies/social history/assessment and plan/plan/rtc/return to clinic/
    subjective/blood loss/ebl/anesthesia/anaesthesia/hospital course/interval history/
    problem list/technique/reason for visit/oncologic history/oncology history/yours sincerely/
    tolerated the procedure`,
  narrative: `he/his/mr/year old/the patient/patient is/patient has/underwent/dear/psa/
    undetectable/continen/pads/erectile/erections/presents/returns/doing well/radiotherapy/
    salvage/surveillance/pathology showed/pathology revealed/path showed/final path/your/pirads`,
  /** Longer phrases that only serve to hide a shorter one. */
  ignored: `see comment/see note/see synoptic/see addendum/see summary/representat/unequivocal/
    transrectal/rectolateral/nuclear/basal cell/invasive/unchanged/container/final report/
    final pathologic/not otherwise specified/intraprostatic/prostate specific/histopatholog/
    within the prostate/within the gland/within normal/non diagnostic/separately/no known/
    clear cell/predominantly/score/deposition/amyloid deposit`,
};

export const LEXICON = {
  terms: { ...topic, ...noun, ...place, ...operation },
  words: { ...verdict, ...joiner, ...qualifier },
  headings,
  hints,
};

export type Heading = keyof typeof headings;
