// Building blocks for patterns over lower-case text. A space in a piece stands for any run of
// white space, and " ?" for an optional one, so write `\s` inside a character class.

type Piece = string | RegExp;

function sourceOf(piece: Piece): string {
  const source = typeof piece === 'string' ? piece : piece.source;
  return source.replaceAll(' ?', '\\s*').replaceAll(' ', '\\s+');
}

/** A group that matches any one of the pieces; the earlier is tried first. */
export function anyOf(...pieces: readonly Piece[]): string {
  return `(?:${pieces.map(sourceOf).join('|')})`;
}

/** A template tag: the pattern as written, with other pieces set into it. */
export function phrase(strings: TemplateStringsArray, ...pieces: readonly Piece[]): RegExp {
  const groups = pieces.map((piece) => anyOf(piece));
  return new RegExp(sourceOf(String.raw(strings, ...groups)));
}

/** Any one of the pieces, as whole words. */
export function words(...pieces: readonly Piece[]): RegExp {
  return phrase`\b${anyOf(...pieces)}(?![a-z])`;
}

export function everywhere(pattern: RegExp): RegExp {
  return new RegExp(pattern, 'g');
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Unlike `matchAll`, this does not copy the pattern, which costs more than a short search. */
export function allMatches(globalPattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  globalPattern.lastIndex = 0;
  for (let match = globalPattern.exec(text); match; match = globalPattern.exec(text)) {
    matches.push(match);
    if (match[0] === '') globalPattern.lastIndex += 1;
  }
  return matches;
}

/** As `replace`, but cheap where nothing matches. */
export function overwrite(
  text: string,
  globalPattern: RegExp,
  replacement: (match: string) => string,
): string {
  globalPattern.lastIndex = 0;
  return globalPattern.test(text) ? text.replace(globalPattern, replacement) : text;
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Matches a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export function holdsAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}
