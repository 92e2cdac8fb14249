import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, XAxis, YAxis } from 'recharts';
import { AXIS, GRID, SERIES } from '../../ui/chart-style.ts';

interface CountChartProps {
  readonly label: string;
  readonly counts: readonly { readonly label: string; readonly count: number }[];
}

export function CountChart({ label, counts }: CountChartProps): ReactNode {
  const inWords = counts.map((each) => `${each.label}: ${each.count}`).join(', ');
  return (
    <div role="img" aria-label={`${label}. ${inWords}`}>
      <BarChart
        responsive
        accessibilityLayer={false}
        width="100%"
        height={220}
        margin={{ top: 20 }}
        data={[...counts]}
      >
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="label" interval={0} />
        <YAxis {...AXIS} width="auto" allowDecimals={false} axisLine={false} />
        <Bar dataKey="count" fill={SERIES[0]} maxBarSize={56} isAnimationActive={false}>
          <LabelList position="top" fill="var(--ink)" fontSize={12} />
        </Bar>
      </BarChart>
    </div>
  );
}
