import { crc32 } from 'node:zlib';

/** EXIF's numbers for upside down and for either side. */
export const ORIENTATIONS = [3, 6, 8] as const;

/** The signature and the header chunk. */
const PNG_HEADER_BYTES = 33;

/** The engine turns an image whole by its EXIF tag, while its own rotation cuts off the long side. */
export function withOrientation(png: Buffer, orientation: number): Buffer {
  // A big-endian directory whose one entry is tag 0x0112.
  const exif = Buffer.from(
    `4d4d002a0000000800010112000300000001000${orientation}000000000000`,
    'hex',
  );
  const body = Buffer.concat([Buffer.from('eXIf'), exif]);
  const chunk = [uint32(exif.length), body, uint32(crc32(body))];
  return Buffer.concat([
    png.subarray(0, PNG_HEADER_BYTES),
    ...chunk,
    png.subarray(PNG_HEADER_BYTES),
  ]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
