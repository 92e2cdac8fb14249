// Everything from a chart passes through `escapeMarkdown` here, and nowhere else builds Markdown.
import type { Citation } from '../../clinical/citation.ts';
import type { Explanation } from '../../clinical/screening/explain.ts';
import type { Source } from '../../clinical/source.ts';
import { escapeMarkdown } from '../../clinical/wording.ts';
import { shorten, withoutTime } from './text.ts';

const MAX_QUOTE_LENGTH = 220;
const MAX_TITLE_LENGTH = 60;
const VERDICTS = { met: '', 'not-met': ' (not met)', unknown: ' (not shown)' };

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function heading(title: string, rest = ''): string {
  return `**${escapeMarkdown(title)}**${escapeMarkdown(rest)}`;
}

export function bullets(lines: readonly Explanation[]): string {
  return lines.map(bullet).join('\n');
}

function bullet({ label, verdict, text, citations }: Explanation): string {
  const line = `- ${heading(`${label}${VERDICTS[verdict ?? 'met']}:`, ` ${text}`)}`;
  return [line, ...citations.map((citation) => `  - ${quotation(citation)}`)].join('\n');
}

function quotation({ words, source }: Citation): string {
  const origin = describeSource(source);
  // The leading word keeps a title from opening a list or a heading.
  const line = words ? `“${shorten(words, MAX_QUOTE_LENGTH)}” (${origin})` : `Source: ${origin}`;
  return escapeMarkdown(line);
}

function describeSource({ type, label, date }: Source): string {
  const name = label && shorten(label, MAX_TITLE_LENGTH);
  const origins = {
    document: name ?? 'document',
    record: 'chart record',
    person: `set by ${name}`,
  };
  return `${origins[type]}, ${date ? withoutTime(date) : 'undated'}`;
}
