import { anyOf, everywhere, overwrite, phrase, words } from '../../../text/patterns.ts';
import { Gate, type Signed } from '../../../text/signs.ts';

// Words that look like the patient's smoking and are not. Each is overwritten, letter for letter,
// so that no later rule can read it: "#" for a rival habit, "%" for anything else.

const CANNABIS =
  /mari[jh]uana|cannabis|weed|pot|thc|mj|hash(?:ish)?|joints?(?! pain)|blunts|spliffs?/;
const SMOKED_DRUG = anyOf(
  CANNABIS,
  /crack|cocaine|meth(?:amphetamines?)?|heroin|fentanyl|opium|pcp|k2|spice/,
);
const VAPE = /vap(?:e[sd]?|ing|er|or)|juul\w*|(?:e-? ?|electronic )cig\w*/;
const HOW_MUCH =
  /(?:(?:\d\S*|an?|one|two|few|some|only|occasional(?:ly)?|daily|medical|recreational|of|little|lot|bit|grams?) ){0,4}/;
const ALSO_TOBACCO = /(?! ?(?:,|and|&|\/|as well as) ?(?:tobacco|cig))/;

const RIVAL = new Gate(
  everywhere(
    words(
      phrase`smoke[rs](?: ?\(| of |,? (?:but )?(?:only|just) )${SMOKED_DRUG}\b${ALSO_TOBACCO}`,
      phrase`smok(?:e[sd]?|ing):? ${HOW_MUCH}${anyOf(SMOKED_DRUG, VAPE)}\b${ALSO_TOBACCO}`,
      phrase`(?<!(?:tobacco|cigarettes?) (?:and|or) )${anyOf(SMOKED_DRUG, VAPE)} (?:smok(?:e|er|ing)(?! (?:\d|cig|tob|status))|cigarettes?)`,
      /(?:smoke-?less|chew(?:s|ed|ing)?|dip(?:s|ped|ping)?|oral|spit|snuff)(?: or \w+)? tobacco/,
      /tobacco (?:chew(?:er|ing)|pouch(?:es)?)/,
      // In "denies tobacco, vaping", the second word does not explain the first.
      phrase`(?:tobacco|nicotine)[\w\s]{0,14}(?:[(:]|,(?<!\b(?:no|not|never|denie[sd]|negative)\b[\w\s,/]{0,60})) ?(?:chew\w*|smokeless|snuff|vap\w+)`,
      phrase`${VAPE}(?: \S+)? nicotine|nicotine (?:vap\w+|pouch\w*|pods?|salts?)`,
      /smoke-?less|chew(?:s|ed|ing)?|snuff|snus|dip(?:s|ped|ping)?|zyn|betel/,
      phrase`smoke[sd] it(?<=${SMOKED_DRUG}\b.{0,40})`,
      CANNABIS,
      VAPE,
    ),
  ),
  `marij marih cannab weed _pot_ thc _mj hash joint blunt splif crack cocai meth heroin fenta opium
  pcp _k_ spice vap juul ecig _e_cig electronic keless ke_less chew _dip _oral _spit snuf snus zyn
  betel pouch _pod _salt`,
);

const SMOKE =
  /(?:(?:tobacco|cigarette|cigar) )?smok(?:e|ers?|ing)|tobacco(?: use(?:rs?)?)?|cigarettes?/;
const HOME =
  /(?:the |his |her |their |your )?(?:home|house(?:hold)?|family|car|environment|workplace)/;

const OTHER_PEOPLES_SMOKE = anyOf(
  /(?:non-? ?)?smokers(?!' ?c)/,
  phrase`(?:second[-\s]?hand|2nd[-\s]?hand|third[-\s]?hand|passive|environmental|household|maternal|paternal|parental|prenatal)(?: exposure to)? ${SMOKE}`,
  phrase`expos(?:ed|ure) to (?:\w+ )?${SMOKE}`,
  phrase`(?:smoke|smoking|tobacco smoke|cigarette smoke|tobacco) expos(?:ure|ed)s?`,
  phrase`(?:smokers?|(?<=\b(?:no|any|is|denies) )${SMOKE})(?: or \w+)? (?:in|at|inside|within|around) ${HOME}`,
  phrase`(?:lives?|living|lived|works?|worked|married|grew up|raised|around)(?: with| to| by| among)? (?:an? |two |other |heavy )*smokers?`,
  /(?:non-? ?smoking|(?:smoke|tobacco)-? ?free|smoking) (?:home|house(?:hold)?|environment|campus|facility|hospital\b|policy|area|room|signs?\b|precautions)|(?:smoke|tobacco)-? ?free program|allows smoking/,
  /(?:home|house|car|room|environment)s? (?:is |are )?(?:kept )?smoke[-\s]?free/,
  /(?:cigarette|tobacco|cigar) smoke\b/,
);

const FOOD =
  /meats?|fish|salmon|trout|foods?|turkey|chicken|sausages?|cheese|brisket|ribs|pork|ham\b|bacon|beef|paprika/;
const OTHER_SMOKE = anyOf(
  /(?:meat|bbq|barbecue|pellet|electric|propane|bee) smokers?/,
  /(?:engine|motor|outlet|stove|oven|heater|wires) (?:was|were|started|began) smoking/,
  /(?<=\b(?:as|is) an? )(?:tobacco|smoking) (?:cessation|treatment) (?:counselor|educator|specialist)/,
  phrase`smok(?:e[sd]?|ing) (?:(?:an?|the|some|his own|her own) )?${FOOD}`,
  /(?:that of|than|compared (?:to|with)|like) an? (?:non-?|never[-\s])?smoker/,
  /other (?:(?:types?|forms?|kinds?) of )?(?:tobacco|nicotine)(?: or nicotine)?/,
  /(?:dust|pollens?|perfumes?|fumes|dander|mou?ld|odou?rs|air)(?:,| and| or|, and|, or) smoke/,
  /smoke(?: and [\w\s]{2,16})? (?:detectors?|alarms?|inhalation|plume|evacuat\w+)/,
  /(?:wood|wildfire|fire|echo|surgical|cautery|inhaled|smell(?:s|ed|ing)?(?: of| like)?|the|from|by) smoke\b/,
  /smoking gun|smoker'?s (?:cough|melanosis|palate)/,
  /cigarette[-\s](?:burns?|paper|points?|lighter|drain)|cigar[-\s]shaped|tobacco (?:farm\w*|compan\w+|factory|field\w*|worker)/,
);

/** A PPD is also a skin test, and a postpartum day. */
const OTHER_PPD = anyOf(
  /ppd ?#|ppd(?= ?\d,? (?:after|s\/p|from|following|status post))/,
  /(?:positive|negative|neg|pos|reactive|tb|tuberculin|annual|placed?|last|step) ppd/,
  /ppd(?<!(?:\d|one|two|three|half|a|[½¼¾])[-+\s]*ppd)(?![:=\s]*[\d.]{1,4}(?![\d./]| ?mm))/,
  /ppd(?=[:\s]*(?:skin|test|placed|placement|read\b|negative|positive|(?:was|is) (?:neg|pos|pla|read)|[\d.]+ ?m[ml]|(?:per|every|each) year|annually|yearly))/,
);

const OTHER_PACK = anyOf(
  /(?:6|six|12|twelve|18|24)[-\s]packs?(?![-\s/.]*(?:a[-\s]|per )?y| of cig| hist)/,
  /(?:z|dose|ice|cold|heat|hot|blister|starter|nasal|throat|pill)[-\s]?packs?/,
  /packs? of (?:beer|soda|gum|pills|crackers|sugar)/,
);

const NICOTINE_MEDICINE =
  /nicotine (?:patch\w*|gum|lozenges?|replacement|inhal\w+|spray|polacrilex|transdermal|\d+ ?mg|\()/;

/** A helpline's number, and cephalopelvic disproportion. */
const OTHER_NAME = /800[-\s.]?quit[-\s.]?(?:now)?|cpd(?<!\d[-+\s]*cpd)(?![:=\s]*\d)/;

const NAMESAKES = new Gate(
  everywhere(phrase`\b${anyOf(OTHER_PPD, OTHER_PACK, NICOTINE_MEDICINE, OTHER_NAME)}`),
  'ppd cpd pack nicot 8',
);

const UNRELATED = new Gate(
  everywhere(phrase`\b${anyOf(OTHER_PEOPLES_SMOKE, OTHER_SMOKE)}`),
  `smokers hand passive enviro house ternal parental prenat expos home famil _car_ _cars_ _room work
  _liv married grew raised around campus facility hospital _sign_ _signs precaut program counselor educator specialist bbq barbec pellet electric propane bee_smok engine motor outlet stove oven heater wires policy _area allows tte_smoke_ cco_smoke_ gar_smoke_ that_of
  than compar like _other dust pollen fume dander mold mould odo _air detect alarm inhal plume evacu
  wood fire echo surgical cauter smell the_smoke from_smoke by_smoke meat fish salmon food turkey
  sausa chees _gun cough melanos palate burn paper point lighter drain shaped farm compan factory
  field trout chicken brisket ribs pork _ham_ bacon beef paprika`,
);

function mask(text: string, { pattern }: Gate, mark: string): string {
  return overwrite(text, pattern, (decoy) => mark.repeat(decoy.length));
}

export function maskDecoys({ text, signs }: Signed): string {
  const related = UNRELATED.opensFor(signs) ? mask(text, UNRELATED, '%') : text;
  const meant = NAMESAKES.opensFor(signs) ? mask(related, NAMESAKES, '%') : related;
  return RIVAL.opensFor(signs) ? mask(meant, RIVAL, '#') : meant;
}
