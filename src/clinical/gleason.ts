/** The primary and secondary pattern of "4+3". */
export function patternsOf(gleason: string): [primary: number, secondary: number] {
  return [Number(gleason[0]), Number(gleason[2])];
}

/** ISUP 2014. */
export function gradeGroupOf(primary: number, secondary: number): number {
  const score = primary + secondary;
  if (score === 7) return primary <= 3 ? 2 : 3;
  if (score <= 6) return 1;
  return score === 8 ? 4 : 5;
}
