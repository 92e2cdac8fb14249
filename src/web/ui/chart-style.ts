/** Props and colours that make Recharts match the pages. */
export const SERIES = ['var(--accent)', 'var(--series-2)', 'var(--series-3)'] as const;

export const AXIS = {
  stroke: 'var(--line-strong)',
  tick: { fill: 'var(--muted)', fontSize: 12 },
  tickLine: false,
} as const;

export const GRID = { stroke: 'var(--line)', vertical: false } as const;
