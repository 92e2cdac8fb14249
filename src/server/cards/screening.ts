import type { Screening } from '../../clinical/screening/decision.ts';
import { describeRule, explainScreening, MISSING_FACTS } from '../../clinical/screening/explain.ts';
import { GUIDELINES } from '../../clinical/screening/guidelines.ts';
import { formatNumber } from '../../clinical/wording.ts';
import { draftScreeningOrder } from '../../fhir/orders.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import type { Advice } from './card.ts';
import { explainFlagged, explainGaps } from './gaps.ts';
import { bullets, heading, paragraphs } from './markdown.ts';

const LIST = new Intl.ListFormat('en');

export function screeningAdvice(screening: Screening, visit: Visit): Advice | undefined {
  if (screening.outcome === 'due') return dueAdvice(screening, visit);
  if (screening.outcome !== 'history-needed') return undefined;
  return {
    topic: 'smokingHistoryNeeded',
    summary: `Smoking history needed to decide on lung cancer screening: ${listMissing(screening)}`,
    detail: screeningDetail(screening, visit),
    indicator: 'info',
    guideline: screening.guideline,
  };
}

export function listMissing({ missing }: Screening): string {
  return LIST.format(missing.map((fact) => MISSING_FACTS[fact]));
}

export function screeningDetail(screening: Screening, visit: Visit): string {
  const { guideline, statements } = screening;
  return paragraphs(
    heading(`${guideline.name}:`, ` ${describeRule(guideline)}.`),
    bullets([...explainScreening(screening), ...explainFlagged(statements), ...explainGaps(visit)]),
    coverageNote(screening),
  );
}

function dueAdvice(screening: Screening, visit: Visit): Advice {
  const { age, history, guideline } = screening;
  const packYears = formatNumber(history.packYears?.low ?? 0, 0);
  const habit = history.status === 'current' ? 'current smoker' : 'former smoker';
  const facts = [`age ${age}`, `${packYears} pack-years`];
  if (history.status !== 'smoker') facts.push(habit);
  return {
    topic: 'screeningDue',
    summary: `Lung cancer screening is due: ${facts.join(', ')}`,
    detail: paragraphs(
      screeningDetail(screening, visit),
      'Before ordering, confirm that the patient has no symptoms of lung cancer, could have curative treatment, and shares the decision.',
    ),
    indicator: 'info',
    guideline,
    suggestion: {
      label: 'Order a low-dose chest CT',
      action: {
        type: 'create',
        description: 'Draft an order for a low-dose chest CT for lung cancer screening',
        resource: draftScreeningOrder(visit.standing.id, `${guideline.name}: ${facts.join(', ')}`),
      },
    },
  };
}

function coverageNote({ age = 0, guideline }: Screening): string | false {
  const { maxAge } = GUIDELINES.medicare;
  const isPastCover = age > maxAge && age <= guideline.maxAge;
  return isPastCover && heading('Coverage:', ` Medicare covers screening only to age ${maxAge}.`);
}
