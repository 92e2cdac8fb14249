// A page's foot and head may fall in the middle of a sentence, or of a word.
import { matchAt } from '../../../text/patterns.ts';

const PAGE_NUMBER = /(?:Page|PAGE):? ?\d{1,2} ?(?:of|OF|\/) ?\d/g;
const FURNITURE_WORD = String.raw`\b(?:page|patient|name|mrn|dob|acc(?:ession)?|printed|report|continued)\b`;
const FURNITURE = String.raw`(?:(?=[^\n]{0,60}${FURNITURE_WORD})[^\n]{1,100}|\r?)\n`;
/** Sticky, at the page number's line: the furniture above, back to an unfinished sentence. */
const ABOVE = new RegExp(String.raw`(?<=[a-z,-] ?\r?(\n(?:${FURNITURE}){0,4}))`, 'iy');
const BELOW = new RegExp(`(?:${FURNITURE}){1,6}`, 'iy');
const GOES_ON = /[a-z]{2}/y;
const RESULT = /gleason|margin|carcinoma|tumou?r|node|vesicle|extension|\bp[TN]/i;
const LONGEST_LEAD = 60;

/** Blanks each page break that interrupts a sentence. */
export function withoutPageBreaks(text: string): string {
  if (!text.includes('Page') && !text.includes('PAGE')) return text;
  let joined = '';
  PAGE_NUMBER.lastIndex = 0;
  for (let page = PAGE_NUMBER.exec(text); page; page = PAGE_NUMBER.exec(text)) {
    const lead = text.slice(Math.max(0, page.index - LONGEST_LEAD), page.index);
    const line = page.index - (lead.length - lead.lastIndexOf('\n') - 1);
    const below = matchAt(BELOW, text, line)?.[0];
    const end = line + (below?.length ?? 0);
    const above = below && matchAt(GOES_ON, text, end) && matchAt(ABOVE, text, line)?.[1];
    if (!above || line - above.length < joined.length || RESULT.test(above + below)) continue;
    joined = (joined + text.slice(joined.length, line - above.length)).padEnd(end);
  }
  return joined + text.slice(joined.length);
}
