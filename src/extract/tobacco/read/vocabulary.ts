import { anyOf, phrase, words, wordSet } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';

export const CIGARETTES =
  /cigg?(?:[aei]?r+[ae]t+e?|ie)?s?|roll[-\s]?ups?|rollies|fags?|smokes|sticks?/;
export const CIGARS = new Gate(
  words(/cigar(?:illo)?s?|pipes?|hookah|shisha|black (?:&|and) milds?/),
  'cigar_ cigars cigaril pipe hookah shisha mild',
);
export const PACKS = /packs?|packets?|packages?|pks?|pkts?|pkgs?|pcks?/;
export const PACK_YEARS = anyOf(
  phrase`(?:${PACKS}|p(?=/|-y))[-\s/.]*(?:years?|yrs?|y)(?:[-\s]?hx?)?\b`,
  /(?:py(?<![a-z]py)(?:h|hx|rs?)?|[pt]py(?<![a-z].py))\b/,
);

/** A word that makes a clause about tobacco. */
export const TOBACCO_WORD = phrase`${anyOf(
  /smok(?:e[sd]?|ers?|ing|efree)|tobac+o(?:ism)?|tob|nicotine|cigar(?:illo)?s?/,
  /cigg?(?:[aei]?r+[ae]t+e?|ie)?s?|ppd|p\.p\.d|cpd|roll[-\s]?ups|rollies|marlboros?|newports|(?:camels?|winstons?|kools?|salems?|pall malls?|luckies|lucky strikes?)(?<=packs? of .{4,13})|pipe(?<=(?:his|her|my|(?:enjoys|puff\w* on|lights|uses) a) pipe)/,
  PACK_YEARS,
)}(?![a-z])`;

/** The same, for text with its signs. */
export const TOBACCO_MENTION = new Gate(
  TOBACCO_WORD,
  'smok tob nicot cig ppd p_p_d cpd roll marlb newp pipe pack pk pck py p_y',
);

export const ALCOHOL =
  /alcohol(?:ic)?|etoh|ethanol|drink(?:s|ing|er)?|drank|beers?|wine|liquor|sober/;
export const DRUGS =
  /(?:illicit |recreational |street |iv )?drugs?|illicits?|ivd[ua]|substances?|cocaine|heroin|opioids?/;

/** Other things that people take up, keep at for years and quit. */
export const OTHER_TOPIC = phrase`#|${words(
  ALCOHOL,
  DRUGS,
  /caffeine|coffee|sodas?|tea|exercises?|diet|job|work(?:s|ed|ing)?|school(?<!high school)|employ\w+/,
  /medications?|meds|tablets?|pills?|mg|\w+(?:statin|pril|olol)|insulin|aspirin|therapy|driving/,
)}`;

/** The words that can tie a number to smoking. */
export const SMOKING_WORDS = wordSet(`
  smoke smokes smoked smoking smoker tobacco tob cigarette cigarettes cig cigs ciggies cigar cigars cigarillos
  pipe pack packs packet packets pk pks ppd cpd py rollies ups nicotine habit`);

/** The words that can stand between smoking and a number about it without changing the subject. */
export const NEUTRAL_WORDS = wordSet(`
  a an the of for in on at to per x and or with from since until till up by as so that this it them
  he she they i you his her my their who which patient pt is was are were be been has have had having
  does did do done doing s ve d m then now still also but only just ever when before after prior
  about around approximately approx roughly nearly almost over under more less than least most some
  maybe perhaps probably like well oh um uh yeah yes okay say says said think guess would
  reports reported states stated admits estimates endorses averages average averaging avg total
  altogether overall cumulative all told life lifetime whole entire adult history hx h o duration
  use used uses using user abuse dependence consumption amount rate
  current currently active actively former formerly ex previous previously past last next first
  another further additional following subsequent subsequently later earlier initially originally
  preceding remaining recent recently remote long time longtime standing term chronic
  heavy heavily light lightly regular regularly steadily consistently continuously daily socially
  social occasionally occasional intermittently intermittent off every each day days week weeks
  month months year years yr yrs y ago age aged ages old good solid straight between during through
  many several few much usually typically generally continued continues continue kept
  started start starting began begun beginning took picked quit quitting stopped stopping gave
  cut cutting down back reduced reducing decreased increased increasing went dropped tapered
  half quarter third one two three four five six seven eight nine ten twelve fifteen twenty thirty
  although though however er erm erh hm hmm ooh ohh ah ahh umm uhh gee geez boy gosh god let me see where sir ma am doc doctor number usual typical approximate estimated
  times like fact remain remains remained stayed century decade decades forty fifty sixty couple plus menthol filtered unfiltered rolled hand roll
  will ll gotten get brought monday tuesday wednesday thursday friday saturday sunday
  got go date yep yup again not lot lots loads bit little bowls goes going gets getting must know mean throughout january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec late early mid teens teenager twenties thirties
  marlboro marlboros newport newports camel camels lights reds`);

/** A stay in hospital is no quit: "smoked until the day of admission". */
export const UNTIL_ADMISSION = new Gate(
  phrase`\b(?:until|up to|prior to|before)(?<!(?:days?|weeks?|months?|years?|yrs?) (?:prior to|before)) (?:the (?:day|time|morning) of )?(?:this |his |her )?(?:admission|presentation|hospitalization)\b(?! (?:in|on|last|\S+ \w+ ago))`,
  'admission presentation hospitalization',
);

export const WISH = words(
  /would like|want(?:s|ing)?|wish(?:es)?|hop(?:es?|ing)|aims?|plan(?:s|ning)?|goal/,
);

/** A wish, plan or piece of advice: what follows it has not happened. */
export const INTENTION = words(
  /advi[sc]\w+|encourag\w+|counsel\w+|recommend\w*|urged?|instructed|told|asked|educat\w+|discuss\w+/,
  /will|would like|should|must|needs?|going to|goal|target|aims?|plan(?:s|ned|ning)?|intends?|hop(?:es?|ing)/,
  /want(?:s|ed|ing)?|wish(?:es)?|desires?|tr(?:y|ies|ied|ying)|attempt\w*|consider\w*|contemplat\w+|thinking/,
  /(?:un|dis)?interest\w*|read(?:y|iness)|(?:un)?willing|motivat\w+|agree[sd]?|refus\w+|declin\w+|unable|importance/,
);
