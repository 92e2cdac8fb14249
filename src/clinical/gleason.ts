/** The primary and secondary pattern of "4+3". */
export function patternsOf(gleason: string): [primary: number, secondary: number] {
  return [Number(gleason[0]), Number(gleason[2])];
}
