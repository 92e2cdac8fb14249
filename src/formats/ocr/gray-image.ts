export interface GrayImage {
  readonly width: number;
  readonly height: number;
  /** One byte a pixel, row by row; 0 is black. */
  readonly pixels: Uint8Array;
}

const MID_TONES = { darkest: 48, lightest: 208 };
const MIN_PHOTOGRAPH_SHARE = 0.08;

export function toPgm({ width, height, pixels }: GrayImage): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}

/** Ink on paper is nearly all black or white, and a specimen's photograph is not. */
export function isPhotograph({ pixels }: GrayImage): boolean {
  let midTones = 0;
  for (const tone of pixels) if (tone > MID_TONES.darkest && tone < MID_TONES.lightest) midTones++;
  return midTones > MIN_PHOTOGRAPH_SHARE * pixels.length;
}
