// Lines of Part I that give no cause, which WHO counts as ill-defined, like a mode of dying.

const NO_CAUSE_WORDS = [
  String.raw`(?:un|in)(?:determin|ascertain|known|certain|clear|explain|specifi|conclusive)[a-z]*`,
  String.raw`(?:not|cannot|unable to)(?: be| yet)? (?:determin|ascertain|know|establish|identif|found|stated|given|available)[a-z]*`,
  String.raw`no(?: [a-z]{1,12}){0,3} cause`,
  String.raw`unk|n/a|none|(?:found|pronounced) dead|dead on arrival|see (?:below|part)`,
].join('|');
/** Alone these are symptoms, but "haemorrhagic shock" says more. */
const SYMPTOMS = 'shock|collapse|coma|died|death|see';
const PADDING =
  'causes?|of|the|and|or|an?|at|by|is|was|remains|could|can|after|despite|manner|natural|medical|anatomic(?:al)?|a?etiology|exact|sudden(?:ly)?|unexpected|found|identified|autopsy|post|mortem|examination|home';

const NO_CAUSE = new RegExp(String.raw`\b(?:${NO_CAUSE_WORDS})\b`, 'i');
const IDLE_WORDS = new RegExp(String.raw`\b(?:${NO_CAUSE_WORDS}|${SYMPTOMS}|${PADDING})\b`, 'gi');

/** True of "cause of death could not be determined"; not of "pancreatitis of unknown cause". */
export function givesNoCause(line: string): boolean {
  return !/[a-z]/i.test(line.replace(IDLE_WORDS, ''));
}

/** True of both. */
export function leavesCauseOpen(line: string): boolean {
  return NO_CAUSE.test(line);
}
