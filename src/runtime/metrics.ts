import { Counter, Histogram, Registry } from 'prom-client';

/** Labels come from closed lists, so no metric can carry an id or a patient's words. */
export interface Metrics {
  readonly registry: Registry;
  readonly hookSeconds: Histogram<'service' | 'status'>;
  readonly cards: Counter<'topic'>;
  readonly feedback: Counter<'topic' | 'outcome'>;
  readonly documents: Counter<'outcome'>;
  readonly writes: Counter<'action'>;
  readonly fhirRequests: Counter<'interaction' | 'status'>;
  readonly jobs: Counter<'type' | 'outcome'>;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const counter = <Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Counter<Label> =>
    new Counter({ name: `gleaner_${name}_total`, help, labelNames, registers: [registry] });
  return {
    registry,
    hookSeconds: new Histogram({
      name: 'gleaner_hook_duration_seconds',
      help: 'Time to answer a hook.',
      labelNames: ['service', 'status'],
      buckets: [0.005, 0.025, 0.1, 0.25, 0.5, 0.75, 1, 2.5],
      registers: [registry],
    }),
    cards: counter('cards', 'Cards returned.', 'topic'),
    feedback: counter('card_feedback', 'Cards accepted or overridden.', 'topic', 'outcome'),
    documents: counter('documents', 'Documents read, or the reason why not.', 'outcome'),
    writes: counter('observation_writes', 'Observations created, amended or retracted.', 'action'),
    fhirRequests: counter('fhir_requests', 'Requests to the FHIR server.', 'interaction', 'status'),
    jobs: counter('jobs', 'Background jobs ended.', 'type', 'outcome'),
  };
}
