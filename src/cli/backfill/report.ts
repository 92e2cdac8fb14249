import type { Observation } from 'fhir/r4.js';
import type { PlannedWrite } from '../../pipeline/backfill/planned-writes.ts';
import type { RunCounts, RunRecord } from '../../store/runs.ts';
import { count, formatTable } from '../terminal/tables.ts';

const RESUME = 'Run the same command to resume.';

export function describeRun(record: RunRecord, isDry = false): string {
  const parts = [
    describeCounts(record.counts, isDry),
    describeLack(record),
    describeEnd(record, isDry),
  ];
  return parts.filter(Boolean).join('\n\n');
}

function describeLack({ lacking = [], source }: RunRecord): string | undefined {
  if (lacking.length === 0) return undefined;
  const lack = `Missing or incomplete: ${lacking.join(', ')}. These can exclude a patient from screening, so the worklist shows new patients as "Not checked".`;
  if (source.type !== 'files') return lack;
  return `${lack} Add their files, or an empty one such as ${lacking[0]}.ndjson where there are none, and run again.`;
}

function describeCounts(counts: RunCounts, isDry: boolean): string {
  const would = isDry ? 'would be ' : '';
  const rows = [
    ['Documents seen', counts.seen],
    ['  unchanged', counts.unchanged],
    ['  read', counts.read],
    ['  unreadable', counts.unreadable],
    ['  skipped (draft, withdrawn or no text)', counts.skipped],
    ['Deleted on the server', counts.deleted],
    ['Findings', counts.findings],
    ['  held for review', counts.held],
    [`Observations ${would}written`, counts.written],
    [`Observations ${would}amended`, counts.amended],
    [`Observations ${would}retracted`, counts.retracted],
  ] as const;
  return formatTable(rows.map(([label, amount]) => [label, amount.toLocaleString('en')]));
}

function describeEnd({ state, counts, failure }: RunRecord, isDry: boolean): string {
  const problems = count(counts.problems, 'problem');
  const ends: Record<RunRecord['state'], string> = {
    running: 'Running.',
    done: counts.problems > 0 ? `Done, with ${problems}.` : 'Done.',
    incomplete: `Incomplete, with ${problems}. The next run asks again for what was missed.`,
    stopped: isDry ? 'Stopped.' : `Stopped. ${RESUME}`,
    failed: `Failed: ${failure}${isDry ? '' : `\n${RESUME}`}`,
  };
  return isDry ? `${ends[state]} This was a dry run, and changed nothing.` : ends[state];
}

export function describeWrite({
  action,
  patientId,
  observationId,
  observation,
}: PlannedWrite): string {
  const what = observation && `${observation.code.text}: ${valueOf(observation)}`;
  const target = observationId && `Observation/${observationId}`;
  const day = observation?.effectiveDateTime?.slice(0, 10);
  return [action.padEnd(7), `Patient/${patientId}`, target, day, what].filter(Boolean).join('  ');
}

function valueOf(observation: Observation): string {
  const { valueQuantity: quantity, valueRange: range, valuePeriod: period } = observation;
  if (quantity) return `${quantity.comparator ?? ''}${quantity.value}`;
  if (range) return `${range.low?.value ?? ''}–${range.high?.value ?? ''}`;
  if (period) return `${period.start ?? ''}–${period.end ?? ''}`;
  return observation.valueCodeableConcept?.text ?? observation.valueDateTime ?? '';
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
