// The control words that bear on a document's text. All others only format it.

export type Destination = 'body' | 'fonts' | 'picture' | 'entry' | 'ignored';

const IGNORED =
  'colortbl stylesheet info listtable listoverridetable revtbl filetbl fldinst objdata ' +
  'nonshppict nonesttables shprslt xe tc sp pn';

/** Groups marked `\*` are ignored unless they are listed here. */
export const DESTINATIONS = new Map<string, Destination>([
  ...IGNORED.split(' ').map((word) => [word, 'ignored'] as const),
  ['fonttbl', 'fonts'],
  ['pict', 'picture'],
  ['shppict', 'body'],
  ['shpinst', 'body'],
  ['nesttableprops', 'body'],
]);

/** Groups that stand apart from the sentence in which they are anchored. */
export const ASIDE = /^(?:header[lrf]?|footer[lrf]?|footnote|shptxt)$/;

export const LINE_BREAKS = new Set(['par', 'line', 'sect', 'page', 'column', '\n', '\r']);

export const CHARACTERS = new Map([
  ['tab', '\t'],
  ['~', ' '],
  ['emspace', ' '],
  ['enspace', ' '],
  ['qmspace', ' '],
  ['_', '-'],
  ['endash', '–'],
  ['emdash', '—'],
  ['bullet', '•'],
  ['lquote', '‘'],
  ['rquote', '’'],
  ['ldblquote', '“'],
  ['rdblquote', '”'],
]);

/** Hidden, struck out or deleted text. Each is switched on and off apart from the others. */
export const CONCEALING_BITS = new Map([
  ['v', 1],
  ['strike', 2],
  ['striked', 4],
  ['deleted', 8],
]);
