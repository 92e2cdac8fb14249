// The forms in which a grade is written. Every gap is bounded, so no text makes a pattern slow.
const PATTERN = '[1-5]';
const SCORE = '10|[2-9]';
/** "4 (80%) + 3". */
const SHARE = String.raw`(?: {0,2}\( ?(?:[<>~]?\d{1,3} ?%|primary|secondary) ?\))?`;
/** "3/5 + 4/5". */
const OF_FIVE = '(?: ?/ ?5)?';
const SPECKS = String.raw`[\s'";:,._·~]{0,4}`;
/** As it is left by mending. */
const PAGE_BREAK = String.raw`(?:\s{12,1000}(?!\s))?`;
const PATTERN_WORD = '(?:secondary )?(?:gleason )?(?:(?:grade|pattern) )?';
const NOT_A_MEASURE = String.raw`(?!\d| ?%|\.\d| ?[cm]m\b)`;

/** Sticky, at the plus sign of "4+3", with "=7" or "score 7" after it if stated. */
export const SUM = new RegExp(
  String.raw`(?<=(?<!\d|[1-5] ?/ ?(?=5))((${PATTERN})${OF_FIVE}${SHARE}${SPECKS}))(?:\+|plus)${PAGE_BREAK}${SPECKS}${PATTERN_WORD}(${PATTERN}|S(?= ?[=)]))${OF_FIVE}${NOT_A_MEASURE}${SHARE}` +
    String.raw`(?:\)?${SPECKS}(?:=|\(?(?:total |sum |combined )?(?:score|sum)(?: of)?:?)[\s'"(]{0,4}(?:score )?(${SCORE}))?`,
  'iy',
);

/** Sticky, where a sum starts: the 9 of "9 (4+5)" or "9=4+5". Below 6 it would be a grade group. */
export const SCORE_BEFORE = /(?<=(?<![\d.+])((10|[6-9])(?: ?\/ ?10| of 10)?\s{0,3}[(=[/]\s{0,3}))/y;

/** Sticky, at either end of a sum: Nottingham's "3+2+1". */
export const THIRD_TERM_AFTER = / ?\+ ?\d/y;
export const THIRD_TERM_BEFORE = /(?<=\d ?\+ ?)/y;

const AFTER_GLEASON = String.raw`[^\d\n]{0,32}?\n?`;

/** Sticky, after "Gleason": OCR lost the plus sign, as in "5-4=9" or "4 5 = 9". */
export const SUM_WITHOUT_PLUS = new RegExp(
  String.raw`${AFTER_GLEASON}(${PATTERN})(?:[^\d=]{0,3}| and )(${PATTERN})(?: ?= ?|\W{1,3}(?:score|sum)\W{1,3})(${SCORE})`,
  'iy',
);

/** Sticky, after "Gleason": "score 7 (3, 4)", "7 (patterns 4 and 3)" or "grades 3 and 4". */
export const PAIR = new RegExp(
  String.raw`${AFTER_GLEASON}(?:(${SCORE})(?:\/10)?[ ,;]{0,2}\(?(?:(?:grade|pattern)s? )?|(?<=(?:grade|pattern)s:? ))` +
    String.raw`(${PATTERN})(?: ?(?:,|and|&|\/|-) ?|[ *.t](?=\d\)))(${PATTERN})${NOT_A_MEASURE}`,
  'iy',
);

/** Sticky, after "Gleason": "four plus three" or "III + IV". */
export const SUM_IN_WORDS = new RegExp(
  String.raw`${AFTER_GLEASON}\b(three|four|five|III|IV|V) ?(?:\+|plus) ?(three|four|five|III|IV|V)\b`,
  'iy',
);

/** Sticky, after "Gleason": 7a is 3+4 and 7b is 4+3, as German laboratories write them. */
export const LETTERED_SEVEN = new RegExp(String.raw`${AFTER_GLEASON}7([ab])\b`, 'iy');

/** Sticky, after "Gleason": "score 7 (major pattern 4, minor pattern 3)". */
export const MAJOR_AND_MINOR = new RegExp(
  String.raw`${AFTER_GLEASON}(${SCORE})\W{1,4}major(?: pattern| grade)?:? (${PATTERN})\W{1,4}minor(?: pattern| grade)?:? (${PATTERN})`,
  'iy',
);

/** Sticky, after "Gleason": "Major: 3. Minor: 4. Sum: 7". */
export const MAJOR_FIRST = new RegExp(
  String.raw`\D{0,32}?major(?: pattern| grade)?\W{1,4}(${PATTERN})\W{1,4}minor(?: pattern| grade)?\W{1,4}(${PATTERN})${NOT_A_MEASURE}(?:\W{1,4}(?:sum|score|total)\W{1,4}(${SCORE}))?`,
  'iy',
);

/** Sticky, after "Gleason": a score with no patterns. */
export const SCORE_ALONE = new RegExp(
  String.raw`(?:'?s)?(?:[\s:=(-]{1,4}(?:score|sum|grade|total|combined|of|is)){0,3}[\s:=(-]{0,12}(10|[6-9])${NOT_A_MEASURE}(?! ?(?:-|or|to) ?\w)`,
  'iy',
);

/** A label's own note: "(1-5):" or "(over 50% of the tumour):". */
const LEGEND = String.raw`\([^()\n]{0,32}\)(?= ?:)`;
const FILLER = String.raw`(?:[^\d\n]{0,40}?|[^\d\n]{0,40}\n[^\d\n:]{0,24}?)`;
/** OCR reads "3/5" as "315". */
const OUT_OF_FIVE = String.raw`(?:[/1Il|r]{1,2}[5S]| of 5)?`;

/** Sticky, after "primary" or "secondary". */
export const LABELLED_PATTERN = new RegExp(
  String.raw`(?:[a-z ]{0,24}${LEGEND}|[a-z ]{0,24}${SHARE})${FILLER}(?:(?<![a-z])|(?<=grade|pattern))(${PATTERN})${OUT_OF_FIVE}(?!\d| ?%|\.\d| ?[cm]m\b| ?\+)`,
  'iy',
);

/** Sticky, after "primary/secondary". */
export const BOTH_ANSWERS = /[a-z )]{0,24}: {0,8}([3-5]) ?[/,] ?([3-5])\b/iy;

/** Sticky, at "primary": "pattern 4 (primary) and pattern 3 (secondary)". */
export const LABELS_AFTER = new RegExp(
  String.raw`(?<=((${PATTERN}) \())primary\)[^\d\n]{0,32}(${PATTERN}) \(secondary\)`,
  'iy',
);

/** Sticky, at a table's first divider: cells for the two patterns and the score. */
export const TABLE_ROW =
  /[^\n]{0,80}?[|\t] ?(([3-5]) {0,8}[|\t] {0,8}([3-5]) {0,8}[|\t] {0,8}(10|[6-9]))\b/y;

/** Sticky, after the secondary pattern. OCR reads "7/10" as "7110". */
export const LABELLED_SCORE = new RegExp(
  String.raw`[^]{0,80}?(?:total|sum|score)[^\d\n]{0,24}\n?(${SCORE})(?=[/1]1 ?[0O]|\D|$)`,
  'iy',
);

/** Sticky, after "primary": two columns, read as all the labels and then all the answers. */
export const ANSWER_COLUMN = new RegExp(
  String.raw`[^]{0,1500}?\n((?:grade |pattern )?(${PATTERN})[. \r]{0,3}\n(?:grade |pattern )?(${PATTERN})[. \r]{0,3}\n(?:[^\n]{0,24}\n)??(${SCORE}))\b`,
  'iy',
);

/** Sticky, after "grade group" or "ISUP". */
export const GROUP = new RegExp(
  String.raw`(?:[\s:=(/|)-]{0,4}(?:grade|group|who|isup|is|of|score|prognostic|20\d\d)){0,4}[\s:=()|#-]{0,40}(${PATTERN}|IV|V|I{1,3})\b(?! ?[+%]|\.\d)`,
  'iy',
);

/** The pattern that a passage on a tertiary component names; "5%" is a share. */
export const TERTIARY_PATTERN =
  /(?<![\d+=<.]|[+=<] |group )([345])(?:[/1]5)?(?!\d| ?[%+]|\.\d| percent)/i;

const A_PATTERN = String.raw`(?:gleason )?(?:pattern|grade) ([3-5])${NOT_A_MEASURE}`;
const MOSTLY = 'predominant(?:ly)?|mostly|mainly|largely|chiefly';
const LESS_OF = String.raw`(?:a )?(?:smaller|lesser|small|minor|less|some|focal)(?: (?:amount|component|proportion|area|part)s? of)?`;

/** "Predominantly pattern 3 with a smaller amount of pattern 4". A score must bear it out. */
export const MOSTLY_AND_LESS = new RegExp(
  String.raw`\b(?:${MOSTLY})(?: of)? ${A_PATTERN}[^\d.;]{0,40}?\b(?:with|and) ${LESS_OF} ${A_PATTERN}`,
  'i',
);
export const STATED_SCORE = new RegExp(
  String.raw`(?:score|sum)(?: of| is)?[\s:=]{1,3}(${SCORE})${NOT_A_MEASURE}`,
  'i',
);
