// https://cds-hooks.hl7.org/2.0/#card-attributes, narrowed to what Epic also accepts.
import { randomUUID, randomUUIDv7 } from 'node:crypto';
import type { Coding, FhirResource } from 'fhir/r4.js';
import { shorten } from './text.ts';
import { overrideCodings, TOPIC_SYSTEM, TOPICS, type Topic } from './topics.ts';

export interface Action {
  readonly type: 'create';
  readonly description: string;
  readonly resource: FhirResource;
}

/** What a service has to say, before it gets its ids and links. */
export interface Advice {
  readonly topic: Topic;
  /** Plain text that holds no words from the chart. */
  readonly summary: string;
  /** Markdown. */
  readonly detail: string;
  readonly indicator: 'info' | 'warning';
  readonly guideline?: { readonly name: string; readonly url: string };
  readonly suggestion?: { readonly label: string; readonly action: Action };
}

export interface Card extends Pick<Advice, 'summary' | 'detail' | 'indicator'> {
  readonly uuid: string;
  readonly source: {
    readonly label: string;
    readonly url?: string;
    readonly topic: Coding & { readonly code: Topic };
  };
  readonly suggestions?: readonly {
    readonly uuid: string;
    readonly label: string;
    readonly isRecommended: boolean;
    readonly actions: readonly [Action];
  }[];
  readonly selectionBehavior?: 'any';
  readonly overrideReasons: readonly Coding[];
  readonly links?: readonly {
    readonly label: string;
    readonly url: string;
    readonly type: 'smart';
  }[];
}

const MAX_SUMMARY_LENGTH = 139;

export function toCard(advice: Advice, launchUrl: string | undefined): Card {
  const { topic, summary, detail, indicator, guideline, suggestion } = advice;
  return {
    // In time order, so that storing it changes the last page of the index and not any one of them.
    uuid: randomUUIDv7(),
    summary: shorten(summary, MAX_SUMMARY_LENGTH),
    detail,
    indicator,
    source: {
      label: guideline ? `Gleaner, by ${guideline.name}` : 'Gleaner',
      url: guideline?.url,
      topic: { system: TOPIC_SYSTEM, code: topic, display: TOPICS[topic].display },
    },
    suggestions: suggestion && [
      {
        uuid: randomUUID(),
        label: suggestion.label,
        isRecommended: true,
        actions: [suggestion.action],
      },
    ],
    selectionBehavior: suggestion && 'any',
    overrideReasons: overrideCodings(topic),
    links: launchUrl
      ? [{ label: 'See the sources, or correct a value', url: launchUrl, type: 'smart' }]
      : undefined,
  };
}
