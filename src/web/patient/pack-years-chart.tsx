import type { ReactNode } from 'react';
import {
  CartesianGrid,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { PatientView } from '../../server/api/patient-schema.ts';
import { formatDate } from '../lib/format.ts';
import { AXIS, GRID, SERIES } from '../ui/chart-style.ts';

interface PackYearsChartProps {
  readonly smoking: PatientView['smoking'];
  readonly threshold: number;
  readonly today: string;
}

const MOST_TICKS = 6;
const MS_A_DAY = 86_400_000;

/** Each total on record, against the guideline's threshold. No line joins them: none is known. */
export default function PackYearsChart({
  smoking,
  threshold,
  today,
}: PackYearsChartProps): ReactNode {
  const { statements, quit } = smoking;
  const quitFrom = Date.parse(quit?.earliest ?? quit?.latest ?? today);
  const totals = statements.flatMap(({ origin: { date }, packYears }) =>
    date && packYears ? { time: Date.parse(date.slice(0, 10)), packYears } : [],
  );
  const times = [...totals.map(({ time }) => time), quitFrom, Date.parse(today)];
  const ticks = yearTicks(Math.min(...times), Math.max(...times));
  const highest = Math.max(threshold, ...totals.map(({ packYears }) => packYears));
  const step = Math.ceil(highest / 18) * 5;
  const label = { fontSize: 12, fill: 'var(--muted)' };
  return (
    <ScatterChart
      responsive
      width="100%"
      height="100%"
      margin={{ top: 22, right: 18 }}
      aria-label="Pack-years on record, by date"
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="time"
        name="Date"
        domain={[Math.min(...ticks), Math.max(...ticks)]}
        ticks={ticks}
        tickFormatter={(time: number) => String(new Date(time).getUTCFullYear())}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="packYears"
        name="Pack-years"
        width={48}
        domain={[0, 4 * step]}
        label={{
          ...label,
          value: 'Pack-years',
          angle: -90,
          position: 'insideLeft',
          textAnchor: 'middle',
        }}
      />
      <ReferenceLine
        y={threshold}
        stroke={SERIES[1]}
        strokeDasharray="5 4"
        label={{ ...label, value: 'Threshold', position: 'insideBottomLeft' }}
      />
      {quit && (
        <ReferenceArea
          x1={quitFrom}
          x2={Date.parse(quit.latest) + MS_A_DAY}
          fill={SERIES[2]}
          fillOpacity={0.12}
          stroke={SERIES[2]}
          label={{ ...label, value: quit.earliest ? 'Quit' : 'Had quit', position: 'top' }}
        />
      )}
      <Tooltip
        formatter={(value, name) =>
          name === 'Date' ? formatDate(new Date(Number(value)).toISOString()) : value
        }
      />
      <Scatter data={totals} fill={SERIES[0]} isAnimationActive={false} />
    </ScatterChart>
  );
}

/** New Year's Days at even steps, from before `first` to after `last`. */
function yearTicks(first: number, last: number): number[] {
  const from = new Date(first).getUTCFullYear() - 1;
  const to = new Date(last).getUTCFullYear() + 1;
  const step = Math.ceil((to - from) / MOST_TICKS);
  const count = Math.ceil((to - from) / step) + 1;
  return Array.from({ length: count }, (_, index) => Date.UTC(to - index * step, 0)).reverse();
}
