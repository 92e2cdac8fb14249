// https://cds-hooks.hl7.org/2.0/#feedback
import { z } from 'zod';
import { MS_A_DAY } from '../../clinical/calendar.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { findCard, saveFeedback } from '../../store/feedback.ts';
import { silentDays } from '../cards/topics.ts';
import { HttpError, parseInput } from '../http-error.ts';
import type { HookCall } from './answer.ts';

const outcome = z.object({
  card: z.string().max(64),
  outcome: z.enum(['accepted', 'overridden']),
  outcomeTimestamp: z.iso.datetime({ offset: true }).nullish(),
  overrideReason: z
    .object({
      reason: z.object({ code: z.string().max(200).optional() }).nullish(),
      userComment: z.string().max(10_000).nullish(),
    })
    .nullish(),
});
const feedbackRequest = z.object({ feedback: z.array(outcome).min(1).max(1000) });

type FeedbackCall = Omit<HookCall, 'startedAt'>;

/** Stores every outcome that it can before it refuses the rest. */
export async function receiveFeedback(gleaner: Gleaner, call: FeedbackCall): Promise<void> {
  const { feedback } = parseInput(feedbackRequest, call.body);
  const unknown: string[] = [];
  for (const [index, each] of feedback.entries()) {
    if (!(await storeOutcome(gleaner, call, each))) unknown.push(`feedback.${index}.card`);
  }
  if (unknown.length === 0) return;
  throw new HttpError(404, `Not a card of this service: ${unknown.join(', ')}.`);
}

async function storeOutcome(
  { db, audit, metrics }: Gleaner,
  { service, issuer }: FeedbackCall,
  given: z.infer<typeof outcome>,
): Promise<boolean> {
  const card = await findCard(db, given.card.toLowerCase());
  const topic = service.topics.find((each) => each === card?.topic);
  if (!card || !topic) return false;
  const isOverride = given.outcome === 'overridden';
  const reason = isOverride ? given.overrideReason?.reason?.code : undefined;
  // An EHR's wrong clock must neither lengthen a silence nor void it.
  const stated = given.outcomeTimestamp ? Date.parse(given.outcomeTimestamp) : Infinity;
  const givenAt = Math.min(Math.max(stated, Date.parse(card.shown_at)), Date.now());
  const silentUntil = new Date(givenAt + silentDays(topic, reason) * MS_A_DAY);
  await audit({
    actor: issuer ?? 'an unsigned call',
    action: `card-${given.outcome}`,
    patientId: card.patient_id,
    detail: `${topic} ${card.id}`,
  });
  await saveFeedback(db, {
    card_id: card.id,
    patient_id: card.patient_id,
    topic,
    outcome: given.outcome,
    reason: reason ?? null,
    comment: given.overrideReason?.userComment ?? null,
    given_at: new Date(givenAt).toISOString(),
    silent_until: isOverride ? silentUntil.toISOString() : null,
  });
  metrics.feedback.inc({ topic, outcome: given.outcome });
  return true;
}
