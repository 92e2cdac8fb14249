import { afterAll } from '@jest/globals';
import { createTextReader } from '../../src/formats/index.ts';

export const reader = createTextReader();
afterAll(() => reader.close());

export const read = (content, contentType?, options?) =>
  reader.read(Buffer.from(content), contentType, options);
