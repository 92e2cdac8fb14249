import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ErrorBar, Legend, XAxis, YAxis } from 'recharts';
import type { QualityView, ShareView } from '../../../server/registry/routes/quality.ts';
import { AXIS, GRID, SERIES } from '../../ui/chart-style.ts';

const STAGES = ['pT2', 'pT3'] as const;
const PERCENT = { type: 'number', unit: '%', domain: [0, 100], axisLine: false } as const;
const NAME = { type: 'category', dataKey: 'label', interval: 0 } as const;
const ROW_HEIGHT = 38;
const MIN_HEIGHT = 270;

interface RateChartProps {
  readonly groups: QualityView['bySurgeon'];
  /** Names are too long to stand side by side. */
  readonly isSideways?: boolean;
}

/** The table beside it gives the same figures to a screen reader. */
export function RateChart({ groups, isSideways }: RateChartProps): ReactNode {
  const data = groups.map(({ label, pT2, pT3 }) => ({ label, pT2: toBar(pT2), pT3: toBar(pT3) }));
  const height = Math.max(MIN_HEIGHT, isSideways ? groups.length * ROW_HEIGHT + 60 : 0);
  return (
    <div aria-hidden>
      <BarChart
        responsive
        accessibilityLayer={false}
        layout={isSideways ? 'vertical' : 'horizontal'}
        width="100%"
        height={height}
        margin={{ top: 8, right: 18 }}
        barGap={2}
        data={data}
      >
        <CartesianGrid {...GRID} vertical={isSideways ?? false} horizontal={!isSideways} />
        <XAxis
          {...AXIS}
          {...(isSideways ? PERCENT : { ...NAME, interval: 'equidistantPreserveStart' })}
        />
        <YAxis {...AXIS} {...(isSideways ? NAME : PERCENT)} width="auto" />
        <Legend iconType="square" formatter={(name) => <small>{name}</small>} />
        {STAGES.map((stage, index) => (
          <Bar
            key={stage}
            name={stage}
            dataKey={`${stage}.rate`}
            fill={SERIES[index]}
            fillOpacity={0.75}
            maxBarSize={32}
            // A bar of no length would lose its interval.
            minPointSize={(rate) => (rate === undefined ? 0 : 1)}
            isAnimationActive={false}
          >
            <ErrorBar
              dataKey={`${stage}.interval`}
              width={3}
              stroke="var(--ink)"
              strokeWidth={1}
              isAnimationActive={false}
            />
          </Bar>
        ))}
      </BarChart>
    </div>
  );
}

function toBar({ rate }: ShareView): { rate?: number; interval?: number[] } {
  if (!rate) return {};
  const { value, low, high } = rate;
  return { rate: value * 100, interval: [(value - low) * 100, (high - value) * 100] };
}
