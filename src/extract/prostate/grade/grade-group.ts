/** ISUP 2014. */
export function gradeGroupOf(primary: number, secondary: number): number {
  const score = primary + secondary;
  if (score === 7) return primary <= 3 ? 2 : 3;
  if (score <= 6) return 1;
  return score === 8 ? 4 : 5;
}
